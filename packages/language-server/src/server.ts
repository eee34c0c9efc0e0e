import { inspect } from "node:util";
import { PACKAGE_NAME, printable, UserError, VERSION } from "@agent-card-lint/core";
import {
  CodeActionKind,
  CodeActionTriggerKind,
  MarkupKind,
  MessageType,
  ShowMessageNotification,
  TextDocuments,
  TextDocumentSyncKind,
  type Connection,
  type Position,
  type Range,
  type ServerCapabilities,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { CodeActions } from "./code-actions.ts";
import { DiagnosticsPublisher } from "./diagnostics.ts";
import { Documents, pathOfUri } from "./documents.ts";
import type { PlacedFinding } from "./findings.ts";
import { explainRules } from "./hover.ts";
import { FIX_ALL_KIND, SHOW_NOTES_COMMAND } from "./names.ts";
import { Workspace } from "./workspace.ts";

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  hoverProvider: true,
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL_KIND] },
  executeCommandProvider: { commands: [SHOW_NOTES_COMMAND] },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

const isBefore = (a: Position, b: Position): boolean => (a.line - b.line || a.character - b.character) < 0;
const touches = (a: Range, b: Range): boolean => !isBefore(a.end, b.start) && !isBefore(b.end, a.start);
const pathsOf = (folders: readonly { uri: string }[]): string[] => folders.flatMap(({ uri }) => pathOfUri(uri) ?? []);

/** Answers the protocol's messages on a connection. */
export function listen(connection: Connection): void {
  const documents = new Documents();
  const publisher = new DiagnosticsPublisher(connection, documents);
  const show = (type: MessageType, message: string) =>
    void connection.sendNotification(ShowMessageNotification.type, { type, message });
  const shownFailures = new Set<string>();
  const workspace = new Workspace({
    onLinted() {
      publisher.publish(workspace.findings, workspace.configFaults);
    },
    onFailure(path, error) {
      const bug = `${PACKAGE_NAME} could not check ${printable(path)}: it failed on a bug of its own.`;
      const message = error instanceof UserError ? error.message : bug;
      if (shownFailures.has(message)) return;
      shownFailures.add(message);
      connection.console.error(inspect(error));
      show(MessageType.Error, message);
    },
  });
  const actions = new CodeActions(workspace, documents);
  let folders: string[] = [];

  async function findingsAt(uri: string, range: Range): Promise<PlacedFinding[]> {
    await workspace.settle();
    const wanted = documents.pathOf(uri);
    return workspace.findings.filter(
      ({ path, position }) => path === wanted && touches(documents.rangeOf(path, position), range),
    );
  }

  connection.onInitialize((parameters) => {
    const { workspaceFolders, capabilities } = parameters;
    // An editor from before workspace folders sends only the root.
    const { rootUri }: { rootUri: string | null } = parameters;
    workspace.setFolders((folders = pathsOf(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []))));
    if (capabilities.workspace?.workspaceFolders) connection.onInitialized(followFolders);
    return { capabilities: CAPABILITIES, serverInfo: { name: PACKAGE_NAME, version: VERSION } };
  });

  function followFolders(): void {
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      folders = [...folders.filter((folder) => !pathsOf(removed).includes(folder)), ...pathsOf(added)];
      workspace.setFolders(folders);
    });
  }

  const synced = new TextDocuments(TextDocument);
  synced.onDidOpen(({ document }) => {
    const text = document.getText();
    const path = typeof text === "string" ? documents.add(document, folders[0] ?? process.cwd()) : undefined;
    if (path !== undefined) workspace.open(path, text);
  });
  synced.onDidChangeContent(({ document }) => {
    const path = documents.pathOf(document.uri);
    if (path !== undefined) workspace.edit(path, document.getText());
  });
  synced.onDidClose(({ document }) => {
    const path = documents.remove(document.uri);
    if (path !== undefined) workspace.close(path);
  });
  const checkDisk = workspace.checkDisk.bind(workspace);
  synced.onDidSave(checkDisk);
  connection.onDidChangeWatchedFiles(checkDisk);

  connection.onHover(async ({ textDocument, position }) => {
    const findings = await findingsAt(textDocument.uri, { start: position, end: position });
    const [first] = findings;
    if (!first) return null;
    const value = explainRules(findings.map(({ finding }) => finding));
    return { contents: { kind: MarkupKind.Markdown, value }, range: documents.rangeOf(first.path, first.position) };
  });

  connection.onCodeAction(async ({ textDocument, range, context: { only, triggerKind } }) => {
    const isAsked = (kind: string) => only?.some((asked) => `${kind}.`.startsWith(`${asked}.`));
    // An editor asks by itself at each move of the cursor, only to show a light bulb.
    const isByUser = triggerKind !== CodeActionTriggerKind.Automatic;
    const wantsFixAll = isAsked(FIX_ALL_KIND) ?? isByUser;
    // Whether a fix is safe can rest on a file that changed since the last poll.
    if (wantsFixAll) workspace.checkDisk();
    const findings = await findingsAt(textDocument.uri, range);
    const path = documents.pathOf(textDocument.uri);
    const fixAll = wantsFixAll && path !== undefined ? actions.fixAll(path) : [];
    return [...((isAsked(CodeActionKind.QuickFix) ?? true) ? await actions.quickFixes(findings) : []), ...fixAll];
  });

  connection.onExecuteCommand(({ arguments: notes = [] }) => {
    show(MessageType.Info, notes.join(" "));
  });

  synced.listen(connection);
  connection.listen();
}
