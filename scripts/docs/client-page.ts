import { PROFILES } from "../../packages/core/src/clients/names.ts";
import type { Parser, Reaction } from "../../packages/core/src/clients/parser.ts";
import type { Picker } from "../../packages/core/src/clients/picker.ts";
import type { Profile } from "../../packages/core/src/clients/profile.ts";
import { QUIRKS, type QuirkId } from "../../packages/core/src/clients/quirks.ts";
import { markdownTable } from "../../packages/core/src/text/markdown.ts";
import { GENERATED } from "./generated.ts";

const INTRODUCTION = `# Clients

The official A2A clients, and platforms such as the Bifrost gateway, disagree even about valid cards. \`--client\` checks a card against the clients that you name, and \`inspect\` shows what each of them does with it. Both work from the tables on this page; neither runs a client or calls the agent.

## Require a client

\`\`\`sh
agent-card-lint --client python --client bifrost
\`\`\`

\`"clients": ["python", "bifrost"]\` in \`agent-card-lint.json\` does the same for the CLI, ESLint and the Action.

- [client-compat](rules/client-compat.md) is an error where a named client would refuse the card, find no interface that it can call, or silently lose some of the card's security.
- [client-bugs](rules/client-bugs.md) is a warning where the card is right and the client is at fault. A fix that would trigger such a bug becomes a suggestion, unless the rule is off or ignored there.

\`js-0.3\`, \`python-0.3\`, \`go-0.3\`, \`litellm\` and \`gemini-enterprise\` read only the v0.3 fields, so name them together with the target \`dual\` or \`0.3\`. \`browser\` needs the card's [URL](served-cards.md), and so does the origin check of \`adk\`.

## Inspect a card

\`\`\`sh
agent-card-lint inspect agent-card.json
agent-card-lint inspect https://agent.example.com --json
agent-card-lint inspect .
\`\`\`

For one file, [URL](served-cards.md) or \`-\`, it shows the card, then in full the official SDKs and the clients that \`--client\` or the config names. The platforms share one line, and so do the v0.3 SDKs for a pure v1.0 card. Naming \`bifrost\` adds its registration. The exit code is 0 whenever the input is a card, however many errors it has, and otherwise 2.

For a folder, a glob or several paths, it gives a row for each card, worst first: its layout, its authentication, its errors, and which of those clients fail. Files in which no card could be read come last. \`--json\` then gives a list, in which such a file has only \`path\`, \`summary\` and the reason, \`notInspected\`.

\`--jwks\` verifies the signatures, and \`--output\` writes to a file. Secrets are masked. The screen shortens long lists. The JSON has everything, for every client unless \`--client\` narrows them.

| JSON key | Content |
| --- | --- |
| \`path\` | The file or URL |
| \`agent\` | \`name\`, \`description\`, \`version\`, \`provider\`, \`capabilities\`, \`extensions\` |
| \`dialect\` | \`1.0\`, \`0.3\`, \`0.2\`, \`dual\` (both layouts on purpose) or \`mixed\` |
| \`framework\` | The [framework](languages.md#frameworks) that builds the card, and decides its layout |
| \`interfaces\` | \`url\`, \`binding\` and \`version\` of each, in either layout |
| \`skills\` | \`id\`, \`name\`, the \`inputModes\` and \`outputModes\` in effect, and the skill's own \`alternatives\` |
| \`authentication\` | \`schemes\`, each with its \`method\` and its \`credential\` in plain words, and the \`alternatives\` of which a caller must meet one |
| \`signatures\` | \`alg\`, \`kid\`, \`jku\` and, given keys, \`verifies\` |
| \`clients\` | By name: \`status\`, \`notes\`, and the \`url\`, \`binding\` and \`version\` that it picks |
| \`bifrostRegistration\` | See below |
| \`summary\` | The \`errors\` and \`warnings\` that linting finds in this card, and in its file outside any card |

A value that the card lacks is left out. A client's \`status\` is one of:

| Status | Meaning |
| --- | --- |
| \`ok\` | It reads the card and picks an interface. Any \`notes\` say what still goes wrong, such as lost security or a call in the wrong version; the screen then says "ok, but" |
| \`fails\` | It refuses the card or finds no interface |
| \`unknown\` | The evidence does not decide |

### Bifrost registration

| Key | Content |
| --- | --- |
| \`cardUrl\` | The URL to register: the card's full URL, after any redirect, since Bifrost follows none |
| \`eligible\` | The interfaces that it can proxy, in failover order |
| \`leftOut\` | The others, each with a \`reason\` |
| \`originsToApprove\` | The origins of eligible interfaces, apart from the card's own. For a file, all of them |
| \`privateAddresses\` | The hosts that need its allowlist, judged by their spelling |
| \`extensionUris\` | Each extension's \`uri\`, and whether it is \`required\`. Bifrost refuses the card unless the registration's \`extension_uris\` lists the required ones, and drops the others that it does not list |
| \`credentials\` | What it will ask for: one entry for each declared scheme |
| \`notes\` | That callers get a rewritten card without signatures, and that several interfaces must share one task store |`;

const REACTIONS: Record<Reaction, string> = {
  refuses: "refuses",
  loses: "loses security",
  callsFail: "calls fail",
  degrades: "works in part",
  unknown: "unknown",
};

const SPELLINGS: Record<Parser["keys"], string> = {
  exact: "camelCase",
  snakeCase: "camelCase or snake_case",
  anyCase: "any case, but not snake_case",
};

const code = (text: string): string => `\`${text}\``;

function evidenceSection(): string {
  const rows = PROFILES.map(({ name, title, source, version, evidence }) => [
    code(name),
    title,
    source,
    version,
    evidence,
  ]);
  return `## Versions and evidence

${markdownTable(["Name", "Client", "Source", "Version", "Evidence"], rows)}

**Run** means that the client's parser and its choice of interface were run on cards, with no server behind them. **Read** means from its source or manual only, and **report** from what its users say. Each cell below holds for that version in its default configuration; later releases may differ. The tests hold \`js\` and \`js-0.3\` to the real SDKs.`;
}

function describeVersions({ versions }: Picker): string {
  return versions.map(({ words, takesLast }) => (takesLast ? `${words} (the last such)` : words)).join("; then ");
}

function describeConversions({ layout, converts = {} }: Parser): string {
  if (layout === "0.3") return "it reads only v0.3";
  const parts = [
    converts.endpoints && "endpoints",
    converts.extendedCardFlag && "the extended-card flag",
    converts.schemes && "schemes",
    converts.security === "whereMissing" && "`security`",
    converts.security === "overwritesCard" && "the card's `security`, which overwrites `securityRequirements`",
  ];
  return parts.filter(Boolean).join(", ") || "nothing";
}

function describeKeys(parser: Parser, rawParser: Parser | undefined): string {
  return rawParser
    ? `${SPELLINGS[rawParser.keys]} if raw; ${SPELLINGS[parser.keys]} if decoded`
    : SPELLINGS[parser.keys];
}

function choiceSection(): string {
  const rows = PROFILES.map(({ name, parser, rawParser, picker }) => [
    code(name),
    describeKeys(parser, rawParser),
    picker.bindings.map(code).join(", ") +
      (picker.ignoresBindingCase ? ", in any case" : "") +
      (picker.allowsCustomBindings ? ", or a custom one" : ""),
    describeVersions(picker),
    describeConversions(parser),
  ]);
  const remarks = PROFILES.flatMap(({ name, remarks, picker }) => [
    ...(remarks ? [`- ${code(name)}: ${remarks}.`] : []),
    ...(picker.urls ? [`- ${code(name)}: An interface needs ${picker.urls.words}.`] : []),
  ]);
  return `## Keys and interfaces

The first usable interface settles the binding. Among those of that binding, a client takes the first of the version that it prefers. Every client ignores unknown keys.

${markdownTable(["Client", "Keys", "Bindings", "Versions, best first", "Converts from v0.3"], rows)}

${remarks.join("\n")}`;
}

function cellFor({ parser, rawParser }: Profile, quirk: QuirkId): string {
  const [usual, raw] = [parser, rawParser ?? parser].map(
    ({ reactions }) => reactions[quirk] && REACTIONS[reactions[quirk]],
  );
  if (usual === raw) return usual ?? "";
  return [usual && `${usual} if decoded`, raw && `${raw} if raw`].filter(Boolean).join(", ");
}

/** Only the rows that matter to one of these clients. */
function quirkTable(kind: Profile["kind"]): string {
  const profiles = PROFILES.filter((profile) => profile.kind === kind);
  const quirks = Object.keys(QUIRKS).filter((id): id is QuirkId => id in QUIRKS);
  const rows = quirks
    .filter((id) => profiles.some((profile) => cellFor(profile, id)))
    .map((id) => [QUIRKS[id].title, ...profiles.map((profile) => cellFor(profile, id))]);
  return markdownTable(["The card has", ...profiles.map(({ name, evidence }) => `${code(name)} (${evidence})`)], rows);
}

function quirkSection(): string {
  return `## Compatibility

An empty cell means that no harm is known from this alone, though another row may apply to the same value. "Decoded" and "raw" are the two ways of reading described above.

### SDKs

${quirkTable("sdk")}

### Platforms

${quirkTable("platform")}`;
}

const ADDING = "To add a client, see [Architecture](architecture.md#adding-to-it).";

export function clientPage(): Record<string, string> {
  const sections = [INTRODUCTION, evidenceSection(), choiceSection(), quirkSection(), ADDING];
  return { "docs/clients.md": GENERATED + sections.join("\n\n") };
}
