// The colours are those of styles.css, whose variables reach into the editor's shadow root.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const tint = (colour: string, percent: number) => `color-mix(in srgb, var(--${colour}) ${percent}%, transparent)`;

/** CodeMirror draws its own marks with `data:` images, which the content security policy refuses. */
const marksOf = (severity: "error" | "warning") => ({
  [`.cm-lintRange-${severity}`]: {
    backgroundImage: "none",
    backgroundColor: tint(severity, 10),
    textDecoration: `underline wavy var(--${severity})`,
    textDecorationSkipInk: "none",
    textUnderlineOffset: "0.25em",
  },
  [`.cm-lint-marker-${severity}`]: { content: "normal", background: `var(--${severity})` },
  [`.cm-diagnostic-${severity}`]: { borderLeft: `3px solid var(--${severity})` },
});

const layout = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.65", scrollbarWidth: "thin" },
  ".cm-content": { padding: "0.625rem 0", caretColor: "var(--text)" },
  ".cm-line": { padding: "0 0.5rem 0 calc(0.25rem + var(--hang))", textIndent: "calc(-1 * var(--hang))" },
  ".cm-gutters": { border: "none", backgroundColor: "var(--surface)", color: "var(--muted)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.25rem 0 0.75rem" },
  ".cm-gutter-lint .cm-gutterElement": {
    display: "grid",
    placeContent: "start center",
    padding: "calc(0.825em - 0.25rem) 0 0",
  },
  ".cm-lint-marker": { width: "0.5rem", height: "0.5rem", borderRadius: "50%" },
  ".cm-placeholder": { color: "var(--muted)" },
  "&.cm-focused .cm-matchingBracket": { backgroundColor: tint("accent", 20) },
  ".cm-tooltip": {
    maxWidth: "min(32rem, 90vw)",
    overflow: "hidden",
    border: "1px solid var(--border)",
    borderRadius: "0.5rem",
    backgroundColor: "var(--surface)",
    boxShadow: "0 4px 16px rgb(0 0 0 / 18%)",
  },
  ".cm-diagnostic": { padding: "0.5rem 0.75rem" },
  ".cm-diagnosticSource": { fontFamily: "var(--mono)", fontSize: "0.75rem", color: "var(--muted)", opacity: "1" },
  ".cm-diagnosticText": { display: "block" },
  ".cm-diagnosticAction": {
    margin: "0.375rem 0.375rem 0.25rem 0",
    padding: "0.125rem 0.5rem",
    backgroundColor: "var(--accent)",
    color: "var(--on-accent)",
  },
  ...marksOf("error"),
  ...marksOf("warning"),
});

const colours = HighlightStyle.define([
  { tag: [tags.propertyName, tags.typeName, tags.className], color: "var(--key)" },
  { tag: tags.string, color: "var(--string)" },
  { tag: tags.keyword, color: "var(--keyword)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--number)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

export const theme = [layout, syntaxHighlighting(colours)];
