import { CODE_LANGUAGES, isCodePath } from "@agent-card-lint/core";
import { StreamLanguage } from "@codemirror/language";
import type { Extension } from "@codemirror/state";

export interface EditorLanguage {
  title: string;
  /** Of its example, and of pasted text. */
  extension: string;
  otherExtensions?: readonly string[];
  /** Matches what only this language writes, at any indent. */
  telltale: RegExp;
  loadHighlighting(): Promise<Extension>;
}

export const JSON_LANGUAGE: EditorLanguage = {
  title: "JSON",
  extension: "json",
  telltale: /^(?:\[\s*)?\{/,
  loadHighlighting: async () => (await import("@codemirror/lang-json")).jsonLanguage,
};

const PROGRAMS: EditorLanguage[] = [
  {
    title: "Python",
    extension: "py",
    telltale:
      /^[ \t]*(?:from [\w.]+ import |import [\w.]+(?: as \w+)?$|(?:async )?def \w+\(|(?:[\w.]+ = |return )(?:[\w.]*Agent(?:Card|Skill)\(|\{\s*["']))/m,
    loadHighlighting: async () => (await import("@codemirror/lang-python")).pythonLanguage,
  },
  {
    title: "TypeScript / JS",
    extension: "ts",
    otherExtensions: CODE_LANGUAGES.javascript.extensions,
    telltale: /^[ \t]*(?:export |(?:import .*|\}) from ["']|(?:const|let) \w+(?:: [\w.]+)? = \{)|\brequire\(["']/m,
    loadHighlighting: async () => (await import("@codemirror/lang-javascript")).typescriptLanguage,
  },
  {
    title: "Go",
    extension: "go",
    telltale: /^(?:package \w+$|func )|\ba2a\.AgentCard\{/m,
    loadHighlighting: async () => (await import("@codemirror/lang-go")).goLanguage,
  },
  {
    title: "Java",
    extension: "java",
    telltale: /^(?:package|import) [\w.*]+;|\bAgentCard\.[bB]uilder\(/m,
    loadHighlighting: async () => (await import("@codemirror/lang-java")).javaLanguage,
  },
  {
    title: "C#",
    extension: "cs",
    telltale: /^(?:using [\w.]+;|namespace [\w.]+;?$)|\bnew AgentCard(?:\(\))?\s*\{/m,
    loadHighlighting: async () => StreamLanguage.define((await import("@codemirror/legacy-modes/mode/clike")).csharp),
  },
];

/** The languages that core reads. */
export const LANGUAGES = [JSON_LANGUAGE, ...PROGRAMS.filter(({ extension }) => isCodePath(`agent.${extension}`))];

export const languageOf = (extension: string): EditorLanguage | undefined =>
  LANGUAGES.find((language) => language.extension === extension || language.otherExtensions?.includes(extension));

/** For pasted text, which has no file name. The earliest telltale wins, since a later one may stand in a string. */
export function guessLanguage(text: string): EditorLanguage | undefined {
  const trimmed = text.trimStart();
  const matches = LANGUAGES.map((language) => ({ language, at: trimmed.search(language.telltale) }));
  return matches.filter(({ at }) => at >= 0).sort((a, b) => a.at - b.at)[0]?.language;
}
