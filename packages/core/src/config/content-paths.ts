// Which files a search by content opens. Paths have forward slashes, and start at the folder that is searched.
import { CODE_LANGUAGES, type CodeLanguage } from "../contract/code-languages.ts";

const TEST_FOLDERS = ["test", "tests", "__tests__", "__mocks__", "e2e", "testdata", "fixtures", "__fixtures__"];
const TEST_SUPPORT_FOLDERS = ["test-utils", "test_utils", "test-helpers", "mocks", "cypress"];
const INSTALLED_FOLDERS = ["node_modules", "site-packages", "dist-packages", "venv", ".venv", ".tox", ".nox", ".yarn"];
const TOOL_FOLDERS = [
  "__pycache__",
  "cdk.out",
  ".aws-sam",
  ".next",
  ".nuxt",
  ".output",
  ".svelte-kit",
  ".vercel",
  ".netlify",
  ".serverless",
  ".open-next",
  ".turbo",
  ".wrangler",
  ".mastra",
  ".cache",
  ".mypy_cache",
];

const SKIPPED_FOLDERS = [...TEST_FOLDERS, ...TEST_SUPPORT_FOLDERS, ...INSTALLED_FOLDERS, ...TOOL_FOLDERS];

const PYTHON_TEST_NAMES = ["test_*.py", "test.py", "tests.py", "conftest.py"];
// `app.e2e-spec.ts` is a test, and `agent-spec.ts` is not.
const TEST_NAMES = ["test-*.ts", "test-*.js", "*_test.*", "*.test.*", "*.spec.*", "*.*-spec.*", "*.stories.*"];
const GENERATED_NAMES = ["*.min.*", "*.bundle.*", "*.d.ts", "*.d.mts", "*.d.cts"];
const SKIPPED_NAMES = [...PYTHON_TEST_NAMES, ...TEST_NAMES, ...GENERATED_NAMES];

export const extensionOf = (path: string): string => /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";

const isLanguage = (name: string): name is CodeLanguage => name in CODE_LANGUAGES;
const languageByExtension = new Map(
  Object.keys(CODE_LANGUAGES)
    .filter(isLanguage)
    .flatMap((language) => CODE_LANGUAGES[language].extensions.map((extension) => [extension, language] as const)),
);

export const CODE_EXTENSIONS = new Set(languageByExtension.keys());
// A search tests every file, and one pattern is much quicker than globs.
const SKIPPED_NAME = new RegExp(`^(?:${SKIPPED_NAMES.join("|").replaceAll(".", "\\.").replaceAll("*", ".*")})$`);
const skippedFolders = new Set(SKIPPED_FOLDERS);

/** Whether a file is read as a program. Any other is read as JSON. */
export const isCodePath = (path: string): boolean => CODE_EXTENSIONS.has(extensionOf(path));

export const codeLanguageOf = (path: string): CodeLanguage | undefined => languageByExtension.get(extensionOf(path));

export const isPythonPath = (path: string): boolean => codeLanguageOf(path) === "python";

const foreignFolders = new Set([...INSTALLED_FOLDERS, ...TOOL_FOLDERS, ".git"]);

/** Whether a folder of that name holds the project's own code or tests. */
export const isProjectFolder = (name: string): boolean => !foreignFolders.has(name);

/** False for tests, installed packages, tool caches and every other kind of file. */
export function isSearchedByContent(path: string): boolean {
  return (isCodePath(path) || extensionOf(path) === "json") && isOwnSource(path);
}

/** False for tests, installed packages and tool caches. */
export function isOwnSource(path: string): boolean {
  const language = codeLanguageOf(path);
  if (language && CODE_LANGUAGES[language].skipped?.test(path)) return false;
  const folders = path.split("/");
  const name = folders.pop() ?? "";
  // `{{cookiecutter.name}}/app.py` is a template of a project, and no program.
  return !SKIPPED_NAME.test(name) && !path.includes("{{") && !folders.some((folder) => skippedFolders.has(folder));
}
