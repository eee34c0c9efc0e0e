// The programming languages whose cards are read. setup/front-ends.ts has the loader of each.

export type CodeLanguage = "python" | "javascript" | "go" | "java" | "csharp";

interface LanguageFiles {
  extensions: readonly string[];
  /** Matches the paths of its tests, vendored and generated code, where the conventions of all languages do not. */
  skipped?: RegExp;
  /** Most files that name a card only fetch one or take one as an argument. Only those that match this are parsed. */
  makesOrServes?: RegExp;
  /** Matches each file in which a framework builds the card, which the file then need not name. */
  callsFramework?: RegExp;
}

export const CODE_LANGUAGES: Record<CodeLanguage, LanguageFiles> = {
  python: {
    extensions: ["py"],
    makesOrServes:
      /Card\s*(?:[(.)]|as\b)|(?:card|CARD)\w*(?:\.\w*copy|\s*=\s*(?:\{|dict))|\*\*[\w.]*(?:card|CARD)|well-known|WELL_KNOWN|a2a\.server/,
    callsFramework: /to_a2a\b|AgentCardBuilder|FastA2A|A2AServer\(|multiagent(?:\.| import )a2a/,
  },
  javascript: { extensions: ["ts", "mts", "cts", "tsx", "js", "mjs", "cjs", "jsx"] },
  go: {
    extensions: ["go"],
    skipped: /(?:^|\/)(?:vendor|testutils?|testhelpers?)\/|\.pb(?:\.\w+)?\.go$/,
    makesOrServes: /Card\w*\{|var \w+ [\w.]*Card\b|[cC]ard\w* :?= (?:map|\*|new)|well-known|a2asrv|a2av0/,
  },
  java: {
    extensions: ["java"],
    skipped:
      /(?:^|\/)(?:src\/(?:it|\w+Test|testFixtures)|(?:target|build)\/generated[\w-]*)\/|(?:Tests?|[a-z]IT)\.java$/,
    makesOrServes: /Card\w*\s*(?:\.\s*[bB]uilder\s*)?\(|"skills"|well-known/,
  },
  csharp: {
    extensions: ["cs"],
    skipped: /(?:^|\/)(?:obj|bin|[^/]*Tests?)\/|(?:Tests?|\.g|\.generated|\.Designer)\.cs$/,
    makesOrServes: /\bnew\s+[\w.]*Card|\bnew\s*[({]|MapWellKnown|OnAgentCardQuery|AddA2AAgent|well-known/,
  },
};
