import { spawn } from "node:child_process";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";
import { ROOT } from "./folder.js";

const LANGUAGE_IDS = { ".json": "json", ".ts": "typescript", ".py": "python" };

/** A file that is open in an editor. Its text is never saved. */
class OpenFile {
  #version = 1;

  constructor(connection, path, text) {
    this.connection = connection;
    this.uri = pathToFileURL(path).href;
    this.text = text;
    const textDocument = { uri: this.uri, languageId: LANGUAGE_IDS[extname(path)], version: this.#version, text };
    connection.sendNotification("textDocument/didOpen", { textDocument });
  }

  request(method, parameters) {
    return this.connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: this.uri }, ...parameters });
  }

  async diagnostics() {
    return (await this.request("diagnostic")).items;
  }

  textAt({ start, end }) {
    return this.text.slice(this.#offsetOf(start), this.#offsetOf(end));
  }

  type(text) {
    this.text = text;
    const textDocument = { uri: this.uri, version: ++this.#version };
    this.connection.sendNotification("textDocument/didChange", { textDocument, contentChanges: [{ text }] });
  }

  apply(edits) {
    const backwards = edits.toSorted((a, b) => this.#offsetOf(a.range.start) - this.#offsetOf(b.range.start)).reverse();
    let { text } = this;
    for (const { range, newText } of backwards) {
      text = text.slice(0, this.#offsetOf(range.start)) + newText + text.slice(this.#offsetOf(range.end));
    }
    this.type(text);
  }

  #offsetOf({ line, character }) {
    const linesBefore = this.text.split(/(?<=\n)/).slice(0, line);
    return linesBefore.join("").length + character;
  }
}

/** Starts one of VS Code's language servers over stdio, for as long as the test lasts. */
export async function startServer(name, folder, { settings, initializationOptions }) {
  const server = join(ROOT, `node_modules/vscode-langservers-extracted/bin/vscode-${name}-language-server`);
  const child = spawn(process.execPath, [server, "--stdio"], { cwd: folder, env: { PATH: process.env.PATH } });
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  onTestFinished(() => {
    connection.dispose();
    child.kill();
  });

  const files = new Map();
  connection.onRequest("workspace/configuration", ({ items }) => items.map(() => settings));
  connection.onRequest("workspace/applyEdit", ({ edit }) => {
    for (const { textDocument, edits } of edit.documentChanges) files.get(textDocument.uri).apply(edits);
    return { applied: true };
  });
  connection.onRequest(() => null);
  connection.listen();

  const rootUri = pathToFileURL(folder).href;
  const textDocument = { diagnostic: {}, completion: { completionItem: { snippetSupport: true } } };
  const capabilities = { workspace: { configuration: true, applyEdit: true }, textDocument };
  await connection.sendRequest("initialize", { processId: process.pid, rootUri, capabilities, initializationOptions });
  await connection.sendNotification("initialized", {});
  await connection.sendNotification("workspace/didChangeConfiguration", { settings });

  return {
    open(path, text) {
      const file = new OpenFile(connection, join(folder, path), text);
      files.set(file.uri, file);
      return file;
    },
    execute: (command) => connection.sendRequest("workspace/executeCommand", command),
  };
}

/** What VS Code's ESLint extension sends by default. The server needs every key. */
export const eslintSettings = (folder) => ({
  validate: "probe",
  packageManager: "npm",
  useESLintClass: false,
  experimental: { useFlatConfig: false },
  nodePath: null,
  options: {},
  rulesCustomizations: [],
  run: "onType",
  quiet: false,
  format: false,
  onIgnoredFiles: "off",
  problems: { shortenToSingleLine: false },
  codeAction: { disableRuleComment: { enable: true, location: "separateLine" }, showDocumentation: { enable: true } },
  codeActionOnSave: { mode: "all" },
  workingDirectory: { mode: "location" },
  workspaceFolder: { uri: pathToFileURL(folder).href, name: "project" },
});
