import { CHANGE_KINDS, LEVELS, type ChangeLevel } from "../../packages/core/src/compare/change-kinds.ts";
import { bumpFor } from "../../packages/core/src/compare/change-list.ts";
import { markdownTable } from "../../packages/core/src/text/markdown.ts";
import { GENERATED } from "./generated.ts";

const MEANINGS: Record<ChangeLevel, string> = {
  breaking: "A conforming client that worked stops working.",
  risky: "It depends on the client, or deserves a reviewer's eye.",
  compatible: "An addition, a looser requirement or new wording.",
};

const INTRODUCTION = `# Breaking changes

A valid card can still break its callers: a skill disappears, a binding is dropped, a scope becomes required. \`diff\`, the GitHub Action and the library's \`compare\` list what changed between two versions of a card, and who is affected.

## The diff command

\`\`\`sh
agent-card-lint diff old.json new.json
agent-card-lint diff --base origin/main                     # every card in the repository
agent-card-lint diff agent-card.json https://example.com    # a file against what is served
\`\`\`

Either card may be a JSON file, a source file, a URL or \`-\` for standard input, and the first is the old one. To see what a deployment would break, put the URL first.

In [code](cards-in-code.md), an unchanged expression is no change. A value that becomes unknown is risky, and never counts as removed. If all skills, all interfaces or the security become unknown, the card is not compared, and the command fails. To accept that, add an \`ignore\` entry for \`effect-unknown\` at that field.

\`--base REF\` compares the working tree, uncommitted files included, with the commit where \`HEAD\` forked from \`REF\`. So a skill that \`REF\` gained since then does not count as removed. It takes the files that [a search](configuration.md#which-files-are-cards) finds, and notices deleted cards. A card counts as moved if a deleted and an added card have the same \`name\` or, failing that, if git sees a rename. A shallow clone must reach back to the fork.

It takes \`--format pretty|json|markdown\`, [\`--drift\`](served-cards.md#drift), and the CLI's \`--config\`, \`--search\`, \`--header\` and \`--output\`. It exits with 1 if a change is breaking, with 2 if a card was not compared or the command could not run, and otherwise with 0.

The JSON report is \`{ files, summary }\`. A file has \`path\`, \`changes\`, \`bump\` and \`suppressed\`, and where they apply \`oldPath\` and \`notCompared\`, which gives the reason. A change has:

${markdownTable(
  ["Key", "Value"],
  [
    ["`id`, `level`, `bump`", "As in the tables below."],
    ["`message`", "What changed, and who is affected."],
    ["`pointer`", "A JSON pointer into the new card or, for something that is gone, into the old one."],
    [
      "`position`",
      "`line`, `column`, `endLine` and `endColumn` of the value in the new card, or of the nearest one that survives. A deleted card has none.",
    ],
  ],
)}

[The library](library.md) gives the same changes.`;

const METHOD = `## How cards are compared

- **By meaning.** v0.3, dual and v1.0 cards compare with each other. Formatting is no change, and nor is the order of keys, skills, tags, modes, extensions or requirements. The order of interfaces is, because clients take the first that they can use.
- **As if \`--fix\` had run**, so fixing a typo breaks nobody. This holds for signed cards too, whatever rules are off. \`target\` and \`migrateTo\` are not applied: a card that offered 0.3 and now offers only 1.0 breaks 0.3 clients.
- **A skill's modes** are its own, or else the card's defaults. \`image/*\` covers \`image/png\`, but not the reverse. Parameters tell two modes apart only if both have some. Losing a mode that is not a media type, such as \`image\`, is breaking, unless another mode may have taken its place.
- **Security** is compared by which sets of credentials let a caller in. A skill's requirements add to the card's. A scheme is known by its definition and not by its name: an API key's place and name, an HTTP scheme, an OAuth flow with its authorization and token URLs, an OpenID Connect URL. Newly requiring PKCE redefines a scheme. A scheme that no requirement names affects no caller. A move between two schemes with one definition, such as two bearer tokens, is \`effect-unknown\`.
- **In a dual card**, security or a flag that only one half states counts for both. Lint the card as well: \`dual-card-consistent\` reports the missing half.
- **Keys that A2A does not define** count as details, and so does the order of a list under one. Inside security schemes and requirements they are passed over.
- **A card that cannot be read is not compared**, and is never reported as unchanged. The same goes for a pair that would take over 40 million steps, as when thousands of skills and thousands of security alternatives all change.

## The version bump

Each comparison says which part of a semantic \`version\` to raise: the largest that one of its changes calls for. If one should be raised and \`version\` is the same, \`version-unchanged\` is reported. Whether a new \`version\` is high enough is not checked, since A2A allows any form.`;

const CONFIG = `## Config

\`rules\` and \`ignore\` in \`agent-card-lint.json\` take change ids. \`"error"\` makes a change breaking, \`"warn"\` makes it risky and \`"off"\` drops it. An \`ignore\` entry is matched against the change's \`pointer\`, in which a skill may be named by its id. The bump follows the changes that remain, at their new levels.

\`\`\`json
{
  "rules": { "url-changed": "error", "version-unchanged": "off" },
  "ignore": [{ "rule": "skill-removed", "pointer": "/skills/beta-search", "reason": "never announced" }]
}
\`\`\``;

function levelSection(level: ChangeLevel): string {
  const rows = CHANGE_KINDS.filter((kind) => kind.level === level).map(({ id, summary }) => [
    `\`${id}\``,
    bumpFor(id, level),
    summary,
  ]);
  return `### Level \`${level}\`\n\n${MEANINGS[level]}\n\n${markdownTable(["Id", "Bump", "Change"], rows)}`;
}

export function changePage(): Record<string, string> {
  const sections = [INTRODUCTION, "## Levels and change ids", ...LEVELS.map(levelSection), METHOD, CONFIG];
  return { "docs/changes.md": GENERATED + sections.join("\n\n") };
}
