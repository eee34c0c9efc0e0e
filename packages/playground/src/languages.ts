import { CODE_LANGUAGES, isCodePath } from "@agent-card-lint/core";
import { StreamLanguage } from "@codemirror/language";
import type { Extension } from "@codemirror/state";

export interface EditorLanguage {
  title: string;
  /** Of its example, and of pasted text. */
  extension: string;
  otherExtensions?: readonly string[];
  /** Matches what only this language writes. */
  telltale: RegExp;
  loadHighlighting(): Promise<Extension>;
}

export const JSON_LANGUAGE: EditorLanguage = {
  title: "JSON",
  extension: "json",
  telltale: /^\s*\{\s*["}]/,
  loadHighlighting: async () => (await import("@codemirror/lang-json")).jsonLanguage,
};

const PROGRAMS: EditorLanguage[] = [
  {
    title: "Python",
    extension: "py",
    telltale:
      /^(?:from [\w.]+ import |import [\w.]+(?: as \w+)?$|(?:async )?def \w+\(|\w+ = (?:[\w.]*AgentCard\(|\{\s*"))/m,
    loadHighlighting: async () => (await import("@codemirror/lang-python")).pythonLanguage,
  },
  {
    title: "TypeScript / JS",
    extension: "ts",
    otherExtensions: CODE_LANGUAGES.javascript.extensions,
    telltale: /^(?:export |(?:import .*|\}) from ["']|(?:const|let) \w+(?:: [\w.]+)? = \{)|\brequire\(["']/m,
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
    telltale: /^using [\w.]+;|\bnew AgentCard(?:\(\))?\s*\{/m,
    loadHighlighting: async () => StreamLanguage.define((await import("@codemirror/legacy-modes/mode/clike")).csharp),
  },
];

/** The languages that core reads. */
export const LANGUAGES = [JSON_LANGUAGE, ...PROGRAMS.filter(({ extension }) => isCodePath(`agent.${extension}`))];

export const languageOf = (extension: string): EditorLanguage | undefined =>
  LANGUAGES.find((language) => language.extension === extension || language.otherExtensions?.includes(extension));

/** For pasted text, which has no file name. */
export const guessLanguage = (text: string): EditorLanguage | undefined =>
  LANGUAGES.find(({ telltale }) => telltale.test(text));
