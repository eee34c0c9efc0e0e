// Tells a project that serves a card which cannot be read from one that has no card yet.
import { basename } from "pathe";
import { isSearchedByContent, isCodePath } from "../config/content-paths.ts";
import { roughTextOf, type Source } from "../json/document.ts";
import { isManifestFor } from "../sdk/project-sdk.ts";

/** Those from which no SDK's version is read. */
const OTHER_MANIFEST =
  /^(?:pom\.xml|build\.gradle(?:\.kts)?|libs\.versions\.toml|.*\.csproj|Directory\.Packages\.props|Cargo\.toml|Gemfile|composer\.json|mix\.exs|pubspec\.yaml)$/;

/** As a dependency or an import spells them. */
const SDKS = [
  /\ba2a[-_](?:sdk|js|go|java|rs|php|server)\b|\ba2aproject\b|\b(?:fast|python[-_])a2a\b/,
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

export function mayNameA2aLibrary(path: string): boolean {
  const name = basename(path);
  return isManifestFor(path, path) || OTHER_MANIFEST.test(name) || (isCodePath(path) && isSearchedByContent(path));
}

/** Whether a manifest or a source file brings in an A2A SDK, or a framework that serves a card. */
export const namesA2aLibrary = (content: Source): boolean => MENTION.test(roughTextOf(content));
