// Which files a search by content opens. Paths have forward slashes, and start at the folder that is searched.

export const PYTHON_EXTENSIONS = ["py"];
export const JAVASCRIPT_EXTENSIONS = ["ts", "mts", "cts", "tsx", "js", "mjs", "cjs", "jsx"];

const TEST_FOLDERS = ["test", "tests", "__tests__", "__mocks__", "e2e", "testdata", "fixtures", "__fixtures__"];
const INSTALLED_FOLDERS = ["node_modules", "site-packages", "dist-packages", "venv", ".venv", ".tox", ".nox", ".yarn"];
const BUILT_FOLDERS = ["dist", "build", "out", "target", "coverage", "cdk.out", "__pycache__"];
const TOOL_FOLDERS = [".next", ".nuxt", ".output", ".svelte-kit", ".vercel", ".wrangler", ".mastra", ".cache", ".mypy_cache"];

export const SKIPPED_FOLDERS = [...TEST_FOLDERS, ...INSTALLED_FOLDERS, ...BUILT_FOLDERS, ...TOOL_FOLDERS];

const SKIPPED_NAME = /^test_.*\.py$|^(?:conftest|tests?)\.py$|_test\.(?:py|[jt]s)$|[.-](?:test|spec)\.[cm]?[jt]sx?$|\.(?:min|bundle|d|stories)\.[cm]?[jt]sx?$/;

export const extensionOf = (path: string): string => /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";

const CODE_EXTENSIONS = new Set([...PYTHON_EXTENSIONS, ...JAVASCRIPT_EXTENSIONS]);
const skippedFolders = new Set(SKIPPED_FOLDERS);

/** Whether a file is read as a program. Any other is read as JSON. */
export const isCodePath = (path: string): boolean => CODE_EXTENSIONS.has(extensionOf(path));

/** False for tests, installed packages, build output and every other kind of file. */
export function isSearchedByContent(path: string): boolean {
  if (!isCodePath(path) && extensionOf(path) !== "json") return false;
  const folders = path.split("/");
  const name = folders.pop() ?? "";
  return !SKIPPED_NAME.test(name) && !folders.some((folder) => skippedFolders.has(folder));
}
