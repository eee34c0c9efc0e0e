import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { CLI, runCli } from "../../../test/support/cli.js";
import { folderWith } from "../../../test/support/folder.js";

const EVERYWHERE = { start: { line: 0, character: 0 }, end: { line: 1e6, character: 0 } };

export const eventually = (look) => expect.poll(look, { timeout: 30_000, interval: 20 });

/** An editor on a project, which talks to the built server. It never saves. */
class Editor {
  /** What the server has shown in a pop-up. */
  messages = [];
  #published = new Map();
  #documents = new Map();

  constructor(folder, args) {
    this.folder = folder;
    this.process = spawn(process.execPath, args, { cwd: folder, env: { PATH: process.env.PATH } });
    const { stdin, stdout } = this.process;
    this.connection = createMessageConnection(new StreamMessageReader(stdout), new StreamMessageWriter(stdin));
    this.connection.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) => {
      this.#published.set(uri, diagnostics);
    });
    this.connection.onNotification("window/showMessage", ({ message }) => this.messages.push(message));
    this.connection.listen();
  }

  uriOf(name) {
    return /^\w+:/.test(name) ? name : pathToFileURL(join(this.folder, name)).href;
  }

  textOf(name) {
    return this.#documents.get(this.uriOf(name)).getText();
  }

  open(name, text = readFileSync(join(this.folder, name), "utf8"), languageId = "") {
    const uri = this.uriOf(name);
    this.#documents.set(uri, TextDocument.create(uri, languageId, 1, text));
    this.connection.sendNotification("textDocument/didOpen", { textDocument: { uri, languageId, version: 1, text } });
  }

  close(name) {
    this.connection.sendNotification("textDocument/didClose", { textDocument: { uri: this.uriOf(name) } });
  }

  /** Types over the first place where a text stands. */
  replace(name, old, text) {
    const document = this.#documents.get(this.uriOf(name));
    const start = document.getText().indexOf(old);
    expect(start).not.toBe(-1);
    this.#change(document, { start: document.positionAt(start), end: document.positionAt(start + old.length) }, text);
  }

  apply({ edit }) {
    for (const [uri, [{ range, newText }]] of Object.entries(edit.changes)) {
      this.#change(this.#documents.get(uri), range, newText);
    }
  }

  hover(name, position) {
    return this.connection.sendRequest("textDocument/hover", { textDocument: { uri: this.uriOf(name) }, position });
  }

  actions(name, only, range = EVERYWHERE) {
    const parameters = { textDocument: { uri: this.uriOf(name) }, range, context: { diagnostics: [], only } };
    return this.connection.sendRequest("textDocument/codeAction", parameters);
  }

  /** The server answers a request only after it has published what came of the earlier edits. */
  async diagnostics(name) {
    await this.hover(name, EVERYWHERE.start);
    return this.#published.get(this.uriOf(name)) ?? [];
  }

  async rules(name) {
    return (await this.diagnostics(name)).map(({ code }) => code);
  }

  #change(document, range, text) {
    TextDocument.update(document, [{ range, text }], document.version + 1);
    const textDocument = { uri: document.uri, version: document.version };
    const change = { textDocument, contentChanges: [{ range, text }] };
    this.lastChange = this.connection.sendNotification("textDocument/didChange", change);
  }
}

export async function editorOn(files, args = [CLI, "server", "--stdio"]) {
  const editor = new Editor(folderWith(files), args);
  onTestFinished(async () => {
    // A test may end on an edit, which cannot be written once the server is gone.
    await editor.lastChange;
    editor.connection.dispose();
    editor.process.kill();
  });
  const workspaceFolders = [{ uri: pathToFileURL(editor.folder).href, name: "project" }];
  await editor.connection.sendRequest("initialize", { processId: process.pid, capabilities: {}, workspaceFolders });
  await editor.connection.sendNotification("initialized", {});
  return editor;
}

/** The diagnostics that the CLI's report asks for, by file. */
export async function diagnosticsByCli(folder, paths = []) {
  const { files } = JSON.parse((await runCli(folder, ["--json", ...paths])).stdout);
  const toDiagnostic = ({ rule, severity, message, line, column, endLine, endColumn }) => ({
    code: rule,
    severity: severity === "error" ? 1 : 2,
    message,
    range: { start: { line: line - 1, character: column - 1 }, end: { line: endLine - 1, character: endColumn - 1 } },
  });
  return Object.fromEntries(files.map(({ path, findings }) => [path, findings.map(toDiagnostic)]));
}
