// Tells a project that serves a card which cannot be read from one that has no card yet.
import { isSearchedByContent, isCodePath } from "../config/content-paths.ts";

const MANIFEST =
  /(?:^|\/)(?:package\.json|pyproject\.toml|setup\.(?:py|cfg)|Pipfile|go\.mod|pom\.xml|build\.gradle(?:\.kts)?|[^/]*\.csproj|requirements[^/]*\.(?:txt|in))$/;

/** As a dependency or an import spells them. */
const SDKS = [
  /\ba2a[-_](?:sdk|js|go|java|server)\b|\ba2aproject\b|\b(?:fast|python[-_])a2a\b/,
  /\b(?:from|import|using) (?:[\w.]+\.)?a2a\b|Include="(?:[\w.]+\.)?A2A\b/,
  // An extra, as in `crewai[tools,a2a]`.
  /\w\[(?:[\w-]+, ?)*a2a[,\]]/,
];

/** Each builds the card when its agent starts. */
const FRAMEWORKS = [
  /\bgoogle[-_./]adk\b|\bgoogle\.golang\.org\/adk\b|\bstrands[-_]agents\b|@mastra\/core\b|\bto_a2a\(/,
  /\b(?:agent[-_]framework|beeai[-_]framework|langgraph[-_](?:api|cli))\b/,
];

const MENTION = new RegExp([...SDKS, ...FRAMEWORKS].map(({ source }) => source).join("|"), "i");

export const mayNameA2aLibrary = (path: string): boolean =>
  MANIFEST.test(path) || (isCodePath(path) && isSearchedByContent(path));

/** Whether a manifest or a source file brings in an A2A SDK, or a framework that serves a card. */
export const namesA2aLibrary = (text: string): boolean => MENTION.test(text);
