import { countColumn, RangeSetBuilder } from "@codemirror/state";
import { Decoration, ViewPlugin, type DecorationSet, type EditorView, type ViewUpdate } from "@codemirror/view";

export const TAB_SIZE = 4;

/** The column at which a line goes on when it wraps: past its own indent, so that it does not read as a new line. */
export function hangOf(line: string): string {
  const indent = countColumn(line, TAB_SIZE, Math.max(line.search(/\S/), 0));
  // Tab stops move with the hang, so for tabs it must be a whole number of them.
  const step = line.includes("\t") ? TAB_SIZE : 2;
  return `min(${indent + step}ch, var(--max-hang))`;
}

/** Gives each visible line its `--hang`, which the theme turns into an indent. */
export const hangingIndent = ViewPlugin.define(
  (view) => ({
    lines: decorate(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.lines = decorate(update.view);
    },
  }),
  { decorations: ({ lines }) => lines },
);

function decorate({ state: { doc }, viewport }: EditorView): DecorationSet {
  const lines = new RangeSetBuilder<Decoration>();
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { from, text } = doc.line(number);
    lines.add(from, from, Decoration.line({ attributes: { style: `--hang: ${hangOf(text)}` } }));
  }
  return lines.finish();
}
