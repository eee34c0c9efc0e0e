import { CODE_EXTENSIONS } from "@agent-card-lint/core";
import { commands, languages, workspace, type ExtensionContext, type TextDocument } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import { DiagnosticsBesideEslint } from "./beside-eslint.ts";
import { fixAll } from "./fix-all.ts";
import { DISPLAY_NAME, FIX_ALL_COMMAND, SECTION } from "./names.ts";

const DOCUMENTS = [
  { scheme: "file", pattern: `**/*.{${["json", ...CODE_EXTENSIONS].join(",")}}` },
  // The config's `files` may name a card with another extension.
  { scheme: "file", language: "json" },
  { scheme: "untitled" },
];

let client: LanguageClient | undefined;

function createClient(context: ExtensionContext): LanguageClient {
  const diagnostics = new DiagnosticsBesideEslint();
  context.subscriptions.push(diagnostics);
  // No setting chooses the program or its folder, so a workspace cannot make the extension run anything.
  const server = {
    module: context.asAbsolutePath("server.cjs"),
    transport: TransportKind.stdio,
    options: { cwd: context.extensionPath },
  };
  return new LanguageClient(SECTION, DISPLAY_NAME, server, {
    documentSelector: DOCUMENTS,
    middleware: diagnostics.middleware,
  });
}

export function activate(context: ExtensionContext): void {
  const startFor = (document: TextDocument) => {
    if (client || languages.match(DOCUMENTS, document) === 0) return;
    client = createClient(context);
    void client.start();
  };
  workspace.textDocuments.forEach(startFor);
  context.subscriptions.push(
    workspace.onDidOpenTextDocument(startFor),
    commands.registerCommand(FIX_ALL_COMMAND, fixAll),
  );
}

export const deactivate = (): Promise<void> | undefined => client?.stop();
