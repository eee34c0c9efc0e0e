// Which files a search by content opens. Paths have forward slashes, and start at the folder that is searched.

export const PYTHON_EXTENSIONS = ["py"];
export const JAVASCRIPT_EXTENSIONS = ["ts", "mts", "cts", "tsx", "js", "mjs", "cjs", "jsx"];

const TEST_FOLDERS = ["test", "tests", "__tests__", "__mocks__", "e2e", "testdata", "fixtures", "__fixtures__"];
const TEST_SUPPORT_FOLDERS = ["test-utils", "test_utils", "test-helpers", "mocks", "cypress"];
const INSTALLED_FOLDERS = ["node_modules", "site-packages", "dist-packages", "venv", ".venv", ".tox", ".nox", ".yarn"];
const BUILT_FOLDERS = ["dist", "build", "out", "target", "coverage", "cdk.out", "__pycache__"];
const TOOL_FOLDERS = [
  ".next",
  ".nuxt",
  ".output",
  ".svelte-kit",
  ".vercel",
  ".wrangler",
  ".mastra",
  ".cache",
  ".mypy_cache",
];

const SKIPPED_FOLDERS = [...TEST_FOLDERS, ...TEST_SUPPORT_FOLDERS, ...INSTALLED_FOLDERS, ...TOOL_FOLDERS];
const SKIPPED_NAMES = [
  "test_*.py",
  "test-*.ts",
  "test-*.js",
  "test.py",
  "tests.py",
  "conftest.py",
  "*_test.*",
  "*.test.*",
  "*.spec.*",
  "*-spec.*",
].concat(["*.min.*", "*.bundle.*", "*.stories.*", "*.d.ts", "*.d.mts", "*.d.cts"]);

/** Below `src`, a folder such as `build` is source: a route, or a module that builds something. */
export const SKIPPED_GLOBS = [
  ...BUILT_FOLDERS.map((folder) => `**/${folder}/**`),
  ...BUILT_FOLDERS.map((folder) => `!**/src/**/${folder}/**`),
  ...SKIPPED_FOLDERS.map((folder) => `**/${folder}/**`),
  ...SKIPPED_NAMES.map((name) => `**/${name}`),
];

export const extensionOf = (path: string): string => /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";

export const CODE_EXTENSIONS = new Set([...PYTHON_EXTENSIONS, ...JAVASCRIPT_EXTENSIONS]);
// A search asks this of every file, and one pattern is much quicker than the globs.
const SKIPPED_NAME = new RegExp(`^(?:${SKIPPED_NAMES.join("|").replaceAll(".", "\\.").replaceAll("*", ".*")})$`);
const skippedFolders = new Set(SKIPPED_FOLDERS);

/** Whether a file is read as a program. Any other is read as JSON. */
export const isCodePath = (path: string): boolean => CODE_EXTENSIONS.has(extensionOf(path));

export const isPythonPath = (path: string): boolean => PYTHON_EXTENSIONS.includes(extensionOf(path));

/** False for tests, installed packages, build output and every other kind of file. */
export function isSearchedByContent(path: string): boolean {
  if (!isCodePath(path) && extensionOf(path) !== "json") return false;
  const folders = path.split("/");
  const name = folders.pop() ?? "";
  const isBuilt = BUILT_FOLDERS.includes(
    folders.find((folder) => folder === "src" || BUILT_FOLDERS.includes(folder)) ?? "",
  );
  return !isBuilt && !SKIPPED_NAME.test(name) && !folders.some((folder) => skippedFolders.has(folder));
}
