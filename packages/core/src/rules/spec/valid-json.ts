import { extensionOf } from "../../config/content-paths.ts";
import { defineRule, type Problem } from "../../contract/rule.ts";
import { splice } from "../../edit/edits.ts";
import { TEXT_FAULTS } from "../../json/syntax.ts";
import { otherLanguageOf } from "../../search/other-languages.ts";

const DATA_FORMATS = new Map(
  Object.entries({ yaml: "YAML", yml: "YAML", toml: "TOML", md: "Markdown", mdx: "Markdown" }),
);
const messages = {
  ...TEXT_FAULTS,
  otherFormat: `This file is {{kind}}, but a card is JSON. Pipe the card as JSON into "agent-card-lint -", or give the URL that serves it.`,
  otherLanguage: `This file is {{kind}}, which cannot be read. Give the URL of the running agent, or have the program print its card and pipe that into "agent-card-lint -".`,
};

function describeOtherKind(path = ""): Problem<keyof typeof messages> | undefined {
  const extension = extensionOf(path);
  const kind = DATA_FORMATS.get(extension) ?? otherLanguageOf(path);
  if (kind === undefined) return undefined;
  return { messageId: DATA_FORMATS.has(extension) ? "otherFormat" : "otherLanguage", data: { kind } };
}

export const validJson = defineRule({
  name: "valid-json",
  severity: "error",
  summary: "Require strict JSON in UTF-8, of at most 1 MiB and 64 levels.",
  why: `Clients parse a card with a strict JSON parser, so one comment or trailing comma hides the agent from all of them. A byte order mark is accepted. No other rule runs on a file that fails this one.

The fix removes trailing commas. In ESLint, text that its parser cannot read gets ESLint's own parsing error instead.`,
  repair: "fix",
  messages,
  examples: { bad: `{ "defaultInputModes": ["text/plain",] }`, good: { defaultInputModes: ["text/plain"] } },
  checkDocument({ document, file, report }) {
    const isOtherSyntax = document.faults.some(({ kind }) => kind === "syntax" || kind === "comment");
    const otherKind = isOtherSyntax ? describeOtherKind(file.path) : undefined;
    if (otherKind) {
      report(otherKind);
      return;
    }
    for (const { kind, range, cause } of document.faults) {
      report({
        messageId: kind,
        data: cause === undefined ? {} : { cause },
        mark: range,
        fix: kind === "trailingComma" ? [splice(range)] : undefined,
      });
    }
  },
});
