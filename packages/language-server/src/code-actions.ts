import { applyFixes, isCodePath, type DetailedFinding } from "@agent-card-lint/core";
import { CodeActionKind, Range, TextEdit, type CodeAction } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { toDiagnostic } from "./diagnostics.ts";
import type { Documents } from "./documents.ts";
import type { PlacedFinding } from "./findings.ts";
import type { LintedDocument } from "./lint-file.ts";
import { FIX_ALL_KIND, SHOW_NOTES_COMMAND } from "./names.ts";
import { editTowards, suppressionEdits } from "./text-edits.ts";
import type { Workspace } from "./workspace.ts";

/** Trying out a suppression comment costs a lint, and a selection can hold a thousand findings. */
const MAX_SUPPRESSIONS = 5;

const commandToShow = (notes: string[]): Pick<CodeAction, "command"> =>
  notes.length > 0
    ? { command: { title: "Show what is left to do", command: SHOW_NOTES_COMMAND, arguments: notes } }
    : {};

/** The text that was linted, which the offsets of its fixes count in. */
const documentOf = ({ path, analysis }: LintedDocument): TextDocument =>
  TextDocument.create(path, "", 0, analysis.bom + analysis.file.text);

export class CodeActions {
  constructor(
    private readonly workspace: Workspace,
    private readonly documents: Documents,
  ) {}

  async quickFixes(findings: readonly PlacedFinding[]): Promise<CodeAction[]> {
    const actions = findings.flatMap((placed) => this.#repairsOf(placed));
    const inCode = findings.filter(({ path }) => isCodePath(path));
    const byRuleAndLine = new Map(inCode.map((placed) => [`${placed.finding.rule} ${placed.position.line}`, placed]));
    for (const placed of [...byRuleAndLine.values()].slice(0, MAX_SUPPRESSIONS)) {
      const edit = await this.#suppressionOf(placed);
      if (edit) actions.push(this.#quickFix(`Suppress ${placed.finding.rule} on this line`, placed, placed.path, edit));
    }
    return actions;
  }

  /** Gives the text that `--fix` would write. */
  fixAll(path: string): CodeAction[] {
    const linted = this.workspace.lintedAt(path);
    if (!linted?.analysis.fixes.length) return [];
    const { output, notes } = applyFixes(linted.content, linted.settings, linted.file);
    if (output === undefined) return [];
    const changes = { [this.documents.uriOf(path)]: [editTowards(documentOf(linted), output)] };
    return [{ title: "Fix all agent card problems", kind: FIX_ALL_KIND, edit: { changes }, ...commandToShow(notes) }];
  }

  /** A finding's fix and suggestions. They edit the card's file, so there are none unless that is open. */
  #repairsOf(placed: PlacedFinding): CodeAction[] {
    const { origin, finding } = placed;
    if (!this.documents.at(origin.path)) return [];
    const { rule, fix, suggestions, afterFix } = finding;
    const document = documentOf(origin);
    const positionAt = (offset: number) => document.positionAt(origin.analysis.bom.length + offset);
    const offer = (title: string, { range: [start, end], text }: NonNullable<DetailedFinding["fix"]>) =>
      this.#quickFix(
        title,
        placed,
        origin.path,
        TextEdit.replace(Range.create(positionAt(start), positionAt(end)), text),
      );
    return [
      ...(fix
        ? [{ ...offer(`Fix ${rule}`, fix), isPreferred: true, ...commandToShow(afterFix ? [afterFix] : []) }]
        : []),
      ...suggestions.map((suggestion) => offer(suggestion.description, suggestion.fix)),
    ];
  }

  /** A comment can land in a string, split a continued line or displace another. So each place is tried out. */
  async #suppressionOf({ path, position, finding, origin }: PlacedFinding): Promise<TextEdit | undefined> {
    const document = this.documents.at(path);
    if (!document) return undefined;
    for (const edit of suppressionEdits(document, path, position.line - 1, finding.rule)) {
      const after = await this.workspace.tryText(origin.path, path, TextDocument.applyEdits(document, [edit]));
      if (after && after.analysis.suppressed.length > origin.analysis.suppressed.length) return edit;
    }
    return undefined;
  }

  #quickFix(title: string, placed: PlacedFinding, path: string, edit: TextEdit): CodeAction {
    return {
      title,
      kind: CodeActionKind.QuickFix,
      diagnostics: [toDiagnostic(placed, this.documents)],
      edit: { changes: { [this.documents.uriOf(path)]: [edit] } },
    };
  }
}
