import picomatch from "picomatch";
import { CONFIG_FILE_NAME, type Config } from "../contract/config.ts";

const CARD_FILE_NAME = "agent-card.json";

export const DEFAULT_FILES = [
  `**/${CARD_FILE_NAME}`,
  "**/agent_card.json",
  "**/*.agent-card.json",
  "**/.well-known/agent.json",
];

/** The well-known path up to v0.2. */
export const isOldCardPath = (path = ""): boolean => /(?:^|\/)\.well-known\/agent\.json$/.test(path);

/** For an old well-known path, the current one beside it. */
export const currentPathBeside = (path: string): string => path.replace(/agent\.json$/, CARD_FILE_NAME);

export type PathTest = (path: string) => boolean;

const withoutDotSlash = (glob: string): string => glob.replace(/^(\.?\/)+/, "");

/** Web frameworks name folders `[locale]`, so brackets match themselves as well as one of their characters. */
const withPlainBrackets = (glob: string): string[] => [...new Set([glob, glob.replace(/(?<!\\)\[/g, "[[]")])];

/** ESLint takes the parentheses of `(public)` as they stand, and picomatch would take them for a group. */
const withPlainParentheses = (glob: string): string => glob.replace(/(?<![\\@?!+*])\(([^()]*)\)/g, "\\($1\\)");

/** Globs as every host reads them: from the config file's folder, where a folder stands for all that is in it. */
export function normalGlobs(globs: readonly string[], coversFolders: boolean): string[] {
  const normal = globs.flatMap((glob) => withPlainBrackets(withoutDotSlash(glob).replace(/\/+$|^\.$/, "") || "**"));
  return coversFolders ? normal.flatMap((glob) => (glob.endsWith("**") ? glob : [glob, `${glob}/**`])) : normal;
}

/** Tests paths with forward slashes. Dot folders, and names with a line end in them, match like any other. */
export function matchGlobs(globs: readonly string[], coversFolders = false): PathTest {
  if (globs.length === 0) return () => false;
  const options = { dot: true, windows: false, nonegate: true, flags: "s" };
  const matches = picomatch(normalGlobs(globs, coversFolders).map(withPlainParentheses), options);
  return (path) => matches(path);
}

/** As on the command line, a folder stands for the default names in it. */
function cardGlobsOf(files: readonly string[]): string[] {
  return files.flatMap((entry) => {
    if (/(?:\.json|\*)$/.test(entry)) return entry;
    const inside = DEFAULT_FILES.map((name) => `${entry.replace(/\/+$/, "")}/${name}`);
    return /(?:^\.|\/)$/.test(entry) ? inside : [entry, ...inside];
  });
}

export interface CardPaths {
  /** What a search takes, before the exclusions. */
  globs: string[];
  isExcluded: PathTest;
  /** Whether a search should lint the file. */
  isCard: PathTest;
  /** The entries of `files` that match none of these paths. */
  unmatchedBy: (paths: readonly string[]) => string[];
}

/** The globs that a search leaves out. A pattern such as `*.json` does not mean the config itself. */
export const exclusionsOf = ({ exclude = [] }: Config): string[] => [...exclude, `**/${CONFIG_FILE_NAME}`];

/** The tests take paths relative to the config file's folder. */
export function cardPathsOf(config: Config): CardPaths {
  const { files } = config;
  const globs = files ? cardGlobsOf(files) : DEFAULT_FILES;
  const isListed = matchGlobs(globs);
  const isExcludedByConfig = matchGlobs(exclusionsOf(config), true);
  const isExcluded: PathTest = (path) => /(?:^|\/)node_modules(?:\/|$)/.test(path) || isExcludedByConfig(path);
  // `**` does not match `../`, but the default names apply outside the config's folder too.
  const inside = (path: string) => (files ? path : path.replace(/^(\.\.\/)+/, ""));
  return {
    globs,
    isExcluded,
    // The default names all end in `.json`, which is quicker to test than a glob.
    isCard: (path) => (files !== undefined || path.endsWith(".json")) && isListed(inside(path)) && !isExcluded(path),
    unmatchedBy: (paths) => (files ?? []).filter((entry) => !paths.some(matchGlobs(cardGlobsOf([entry])))),
  };
}
