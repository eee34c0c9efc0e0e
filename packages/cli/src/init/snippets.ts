// What a repository adds to its own files, to run the linter in the editor, on pull requests and before a commit.
import { codeLanguageOf, VERSION } from "@agent-card-lint/core";

interface Setup {
  /** The files that hold a card. */
  paths: string[];
  /** Whether a card has an error already, which a gate on all findings would hold against every change. */
  hasOldErrors: boolean;
  hasNode: boolean;
  hasPython: boolean;
  /** Set where the project serves a card that no file spells out, so that only its URL can be checked. */
  isServedOnly: boolean;
}

interface Snippet {
  heading: string;
  text: string;
}

const WHEEL = `./agent_card_lint-${VERSION}-py3-none-any.whl`;
const LOCAL_AGENT = "http://localhost:8000";

const linesOf = (...lines: (string | false)[]): string => lines.filter((line) => line !== false).join("\n");

function eslintConfig({ paths }: Setup): Snippet {
  const languages = new Set(paths.flatMap((path) => codeLanguageOf(path) ?? []));
  const hasJavaScript = languages.has("javascript");
  // The entry for each other language needs no parser of the user's.
  const others = hasJavaScript ? [] : [...languages];
  const entries = [
    hasJavaScript && "tseslint.configs.base",
    "agentCard.fromConfig()",
    hasJavaScript && "...source",
    ...others.map((language) => `...${language}`),
  ];
  const text = linesOf(
    `import agentCard from "agent-card-lint/eslint";`,
    others.length > 0 && `import { ${others.join(", ")} } from "agent-card-lint/eslint/source";`,
    hasJavaScript && `import source from "agent-card-lint/eslint/source";`,
    hasJavaScript && `import tseslint from "typescript-eslint";`,
    "",
    `export default [${entries.filter(Boolean).join(", ")}];`,
  );
  return { heading: "In the editor, eslint.config.mjs (after any entries of your own)", text };
}

const LANGUAGE_SERVER: Snippet = {
  heading: "In the editor, the VS Code extension, or in any other this language server",
  text: "agent-card-lint server --stdio",
};

const PYTHON_INSTALL: Snippet = {
  heading: 'On the command line, the wheel that "npm run build:release" writes in a clone',
  text: linesOf(`uvx ${WHEEL}`, `uv add --dev ${WHEEL}`),
};

const SERVED_CARD: Snippet = {
  heading: "Start the agent, and check the card that it serves at its own address",
  text: `agent-card-lint ${LOCAL_AGENT}`,
};

const workflow = ({ hasOldErrors, isServedOnly }: Setup): Snippet => ({
  heading: "On pull requests, .github/workflows/agent-cards.yml",
  text: linesOf(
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
    isServedOnly && "      # Start the agent in the background here, and wait until it answers.",
    "      - uses: OWNER/agent-card-lint@REF",
    (isServedOnly || hasOldErrors) && "        with:",
    isServedOnly && `          urls: ${LOCAL_AGENT}`,
    hasOldErrors && "          only-new: true",
  ),
});

/** It takes no `--new-since HEAD`: in CI, where nothing is uncommitted, such a hook could never fail. */
const preCommitHook = ({ hasOldErrors }: Setup): Snippet => ({
  heading: `Before each commit${hasOldErrors ? ", once the errors are fixed" : ""}, .pre-commit-config.yaml`,
  text: linesOf(
    "repos:",
    "  - repo: https://github.com/OWNER/agent-card-lint",
    "    rev: REF",
    "    hooks:",
    "      - id: agent-card-lint",
  ),
});

export function snippetsFor(setup: Setup): Snippet[] {
  const install = setup.hasPython ? [PYTHON_INSTALL] : [];
  if (setup.isServedOnly) return [...install, SERVED_CARD, workflow(setup)];
  return [...install, setup.hasNode ? eslintConfig(setup) : LANGUAGE_SERVER, workflow(setup), preCommitHook(setup)];
}
