import type { CardFile } from "../contract/card-file.ts";
import type { Example, Rule } from "../contract/rule.ts";

const REPAIRS = {
  fix: "`--fix` repairs it where exactly one result is right.",
  suggest: "The editor offers suggestions.",
};

/** `. See [Clients](../clients.md)` */
const SEE_PAGE = /[.;] see \[[^\]]+\]\([^)]+\)(?=\.)/gi;
const LINK = /\[([^\]]+)\]\([^)]+\)/g;

const citationOf = (spec: string): string => `A2A specification, section ${spec}.`;

/** Why a rule matters, for a host without the manual: the first paragraph, with no links. Its only Markdown is code. */
export function reasonFor({ why, spec }: Rule): string {
  const [firstParagraph = ""] = why.split("\n\n");
  const reason = firstParagraph.replace(SEE_PAGE, "").replace(LINK, "$1");
  return spec ? `${reason} ${citationOf(spec)}` : reason;
}

function exampleBlock(title: string, example: Example, file: CardFile = {}): string {
  const requirement = file.repository?.files.read("requirements.txt", Infinity);
  const beside = typeof requirement === "string" ? ` in a project that requires \`${requirement}\`` : "";
  const place = file.path === undefined ? "" : `, saved as \`${file.path}\`${beside}`;
  if (typeof example === "string") return `${title}${place}:\n\n\`\`\`text\n${example.trimEnd()}\n\`\`\``;
  const absent = Object.keys(example).filter((key) => example[key] === undefined);
  const without = absent.length > 0 ? `, without ${absent.map((key) => `\`${key}\``).join(" or ")}` : "";
  const isComplete = Object.keys(example).length === absent.length;
  if (isComplete) return `${title}: a card${place}${without}.`;
  return `${title}${place}${without} (other fields left out):\n\n\`\`\`json\n${JSON.stringify(example, null, 2)}\n\`\`\``;
}

/** A rule's documentation in Markdown, for its page, for `explain` and for SARIF. */
export function rulePage({ name, severity, isAdvice, summary, why, spec, repair, examples }: Rule): string {
  const facts = [
    `${severity === "error" ? "An error" : "A warning"} in the preset \`${isAdvice ? "all" : "recommended"}\`.`,
    repair && REPAIRS[repair],
    spec && citationOf(spec),
  ];
  const options = examples.options && `With the options \`${JSON.stringify(examples.options)}\`.`;
  const sections = [
    `# ${name}`,
    summary,
    facts.filter(Boolean).join(" "),
    why,
    "## Examples",
    options,
    exampleBlock("Reported", examples.bad, examples.badFile),
    exampleBlock("Accepted", examples.good, examples.goodFile),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}
