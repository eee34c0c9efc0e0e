import { FIX_ALL_KIND } from "@agent-card-lint/language-server/names";
import { commands, window, workspace, type CodeAction } from "vscode";

/** Fixes the active file. Where there is no fix, VS Code's own command would only name the action's kind. */
export async function fixAll(): Promise<void> {
  const editor = window.activeTextEditor;
  if (!editor) return;
  const [action] = await commands.executeCommand<CodeAction[]>(
    "vscode.executeCodeActionProvider",
    editor.document.uri,
    editor.selection,
    FIX_ALL_KIND,
  );
  if (!action?.edit) {
    void window.showInformationMessage("This file has no agent card problem with an automatic fix.");
    return;
  }
  const { edit, command } = action;
  const notes: unknown[] = command?.arguments ?? [];
  if ((await workspace.applyEdit(edit)) && command) await commands.executeCommand(command.command, ...notes);
}
