import type { DetailedFinding, TextEdit } from "@agent-card-lint/core";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintGutter, nextDiagnostic, previousDiagnostic, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder, type ViewUpdate } from "@codemirror/view";
import type { CheckResult } from "./check.ts";
import { theme } from "./editor-theme.ts";
import { hangingIndent, TAB_SIZE } from "./hanging-indent.ts";

const REVEAL_MARGIN_PX = 80;

/** A finding's fix and its suggestions, each with the words on its button. */
export const repairsOf = ({ fix, suggestions }: DetailedFinding): { description: string; fix: TextEdit }[] => [
  ...(fix ? [{ description: "Fix", fix }] : []),
  ...suggestions,
];

/** Whether the text is all that was just pasted, give or take white space. */
function isPastedWhole({ transactions, changes, state }: ViewUpdate): boolean {
  let pasted = "";
  changes.iterChanges((_fromA, _toA, _fromB, _toB, inserted) => (pasted += inserted.toString()));
  const isPaste = transactions.some((each) => each.isUserEvent("input.paste") || each.isUserEvent("input.drop"));
  return isPaste && pasted.trim() === state.doc.toString().trim();
}

export class CodeEditor {
  readonly #view: EditorView;
  readonly #highlighting = new Compartment();

  constructor(host: HTMLElement, onChange: (isPastedWhole: boolean) => void) {
    // In a shadow root, CodeMirror adopts a style sheet. Elsewhere it needs inline styles, which the page forbids.
    const root = host.attachShadow({ mode: "open" });
    this.#view = new EditorView({
      root,
      parent: root,
      extensions: [
        theme,
        lineNumbers(),
        lintGutter(),
        highlightSpecialChars(),
        history(),
        bracketMatching(),
        indentOnInput(),
        placeholder("Paste or drop a card here"),
        // Tab has no binding, so that it moves the focus on.
        keymap.of([...defaultKeymap, ...historyKeymap, { key: "F8", run: nextDiagnostic, shift: previousDiagnostic }]),
        this.#highlighting.of([]),
        EditorState.tabSize.of(TAB_SIZE),
        EditorView.lineWrapping,
        hangingIndent,
        EditorView.contentAttributes.of({ "aria-label": "Agent card", tabindex: "0" }),
        // The page opens a dropped file in place of the text, where CodeMirror would insert it.
        EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) onChange(isPastedWhole(update));
        }),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Undo brings the old text back. */
  replaceText(text: string): void {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: text };
    this.#view.dispatch({
      changes,
      selection: { anchor: 0 },
      scrollIntoView: true,
      annotations: isolateHistory.of("full"),
    });
  }

  highlightWith(language: Extension): void {
    this.#view.dispatch({ effects: this.#highlighting.reconfigure(language) });
  }

  markFindings(result: CheckResult): void {
    const toDiagnostic = (finding: DetailedFinding): Diagnostic => ({
      ...this.#rangeOf(result, finding),
      severity: finding.severity,
      message: finding.message,
      source: finding.rule,
      actions: repairsOf(finding).map(({ description, fix }) => ({
        name: description,
        apply: () => {
          this.apply(result, fix);
        },
      })),
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, result.analysis.findings.map(toDiagnostic)));
  }

  clearFindings(): void {
    this.#view.dispatch(setDiagnostics(this.#view.state, []));
  }

  /** Scrolls a line into view, and leaves the cursor and the focus where they are. */
  reveal(line: number): void {
    const { from } = this.#view.state.doc.line(line);
    this.#view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "nearest", yMargin: REVEAL_MARGIN_PX }) });
  }

  select(result: CheckResult, finding: DetailedFinding): void {
    if (!this.#isCurrent(result)) return;
    const { from, to } = this.#rangeOf(result, finding);
    this.#view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.#view.focus();
  }

  apply(result: CheckResult, { range: [start, end], text }: TextEdit): void {
    if (!this.#isCurrent(result)) return;
    const { length } = result.analysis.bom;
    const changes = { from: length + start, to: length + end, insert: text };
    this.#view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  /** Replaces the text that a result is for. */
  rewrite(result: CheckResult, text: string): void {
    if (this.#isCurrent(result)) this.replaceText(text);
  }

  /** After a keystroke, the last result's places are wrong until the next one arrives. */
  #isCurrent({ draft }: CheckResult): boolean {
    return draft.text === this.text;
  }

  #rangeOf({ analysis }: CheckResult, { line, column, endLine, endColumn }: DetailedFinding) {
    const offsetOf = (line: number, column: number) =>
      (line === 1 ? analysis.bom.length : this.#view.state.doc.line(line).from) + column - 1;
    return { from: offsetOf(line, column), to: offsetOf(endLine, endColumn) };
  }
}
