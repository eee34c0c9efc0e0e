// Cards in languages that have no front end. A search names their files, so that none is passed in silence.
import { PACKAGE_NAME } from "../about.ts";
import { extensionOf } from "../config/content-paths.ts";
import { roughTextOf, type Source } from "../json/document.ts";
import { listed } from "../text/words.ts";

const LANGUAGES = new Map(
  Object.entries({
    rs: "Rust",
    kt: "Kotlin",
    scala: "Scala",
    swift: "Swift",
    dart: "Dart",
    rb: "Ruby",
    php: "PHP",
    ex: "Elixir",
  }),
);

/** `AgentCard(…)`, `AgentCard { … }` or a builder, but no declaration of the type and no return type. */
const CONSTRUCTION =
  /(?<!(?:struct|class|impl|for|type|object|trait|interface|->|\):) )\bAgentCard(?: ?[({]|(?:::|\.)(?:new|[bB]uilder|default)\b|Builder\b)/;
const ROUTE = /well-known\/agent(?:-card)?\.json/;
/** As an object or a map writes it, such as Rust's `json!({ "skills": … })`. */
const SKILLS_KEY = /["']skills["'] ?(?::|=>|to\b)|\bskills: \[/;

export const otherLanguageOf = (path: string): string | undefined => LANGUAGES.get(extensionOf(path));

/** Whether code seems to build a card, and not only to read one. There is no parser for it, so this is a guess. */
export function seemsToBuildCard(content: Source): boolean {
  // Rust keeps its tests at the end of the same file.
  const [code = ""] = roughTextOf(content).split("#[cfg(test)]", 1);
  return (CONSTRUCTION.test(code) && /skill/i.test(code)) || (ROUTE.test(code) && SKILLS_KEY.test(code));
}

/** The sentences that name such files, and the way to check their cards. */
export function describeOtherLanguages(paths: readonly string[]): string {
  const languages = [...new Set(paths.flatMap((path) => otherLanguageOf(path) ?? []))];
  const verb = paths.length === 1 ? "builds a card" : "build cards";
  return `Not checked: ${listed(paths)} ${verb} in ${listed(languages)}, which cannot be read. Start the agent and lint its URL: ${PACKAGE_NAME} http://localhost:PORT`;
}
