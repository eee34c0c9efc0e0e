// What a repository adds to its own files, to run the linter in the editor, on pull requests and before a commit.
import { isCodePath, isPythonPath } from "@agent-card-lint/core";

export interface Setup {
  /** The files that hold a card. */
  paths: string[];
  /** Whether a card has an error already, which a gate on all findings would hold against every change. */
  hasOldErrors: boolean;
}

const linesOf = (...lines: (string | false)[]): string => lines.filter((line) => line !== false).join("\n");

function eslintConfig({ paths }: Setup): string {
  const hasJavaScript = paths.some((path) => isCodePath(path) && !isPythonPath(path));
  const hasOnlyPython = paths.some(isPythonPath) && !hasJavaScript;
  const entries = [
    hasJavaScript && "tseslint.configs.base",
    "agentCard.fromConfig()",
    hasJavaScript && "...source",
    hasOnlyPython && "...python",
  ];
  return linesOf(
    `import agentCard from "agent-card-lint/eslint";`,
    hasOnlyPython && `import { python } from "agent-card-lint/eslint/source";`,
    hasJavaScript && `import source from "agent-card-lint/eslint/source";`,
    hasJavaScript && `import tseslint from "typescript-eslint";`,
    "",
    `export default [${entries.filter(Boolean).join(", ")}];`,
  );
}

const workflow = ({ hasOldErrors }: Setup): string =>
  linesOf(
    "name: Agent cards",
    "on: [pull_request, merge_group]",
    "permissions:",
    "  contents: read",
    "  pull-requests: read",
    "jobs:",
    "  agent-cards:",
    "    runs-on: ubuntu-latest",
    "    steps:",
    "      - uses: actions/checkout@v7",
    "      - uses: OWNER/agent-card-lint@REF",
    ...(hasOldErrors ? ["        with:", "          only-new: true"] : []),
  );

const preCommitEntry = ({ hasOldErrors }: Setup): string =>
  linesOf(
    "repos:",
    "  - repo: https://github.com/OWNER/agent-card-lint",
    "    rev: REF",
    "    hooks:",
    "      - id: agent-card-lint",
    hasOldErrors && "        args: [--new-since, HEAD]",
  );

export const snippetsFor = (setup: Setup): { purpose: string; path: string; text: string }[] => [
  { purpose: "In the editor", path: "eslint.config.mjs", text: eslintConfig(setup) },
  { purpose: "On pull requests", path: ".github/workflows/agent-cards.yml", text: workflow(setup) },
  { purpose: "Before each commit", path: ".pre-commit-config.yaml", text: preCommitEntry(setup) },
];
