import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";
import { median } from "./measure.ts";

export interface EditorWorkload {
  name: string;
  /** The open file that is edited. */
  edited: string;
}

const CARD = "tides/card.py";
const TEXTS = "tides/texts.py";
const FILES = 1000;
const EDITS = 1000;
const WARM_UP_EDITS = 100;
const TARGET_MS = 50;
/** Each edit types a number after these words. */
const EDITED_WORDS = "Forecasts tides";

const REPORT_MEMORY = `data:text/javascript,process.on("message", () => { gc(); process.send(process.memoryUsage()); })`;

export const EDITOR_HEADINGS = ["Work", "Target, ms", "Median, ms", "95th percentile, ms", "Heap, MB", "Resident, MB"];

export const EDITOR_WORKLOADS: EditorWorkload[] = [
  { name: "Server, an edit to a Python card", edited: CARD },
  { name: "Server, an edit to a file that it imports", edited: TEXTS },
];

/** The example's card, a module that it imports, one that imports it, and others of 4 KB that hold no card. */
function projectFiles(): Record<string, string> {
  const example = readFileSync("examples/python/agent.py", "utf8");
  const others = Array.from({ length: FILES - 4 }, (_, index): [string, string] => [
    `tides/part${Math.floor(index / 50)}/module${index}.py`,
    `import os\n\n${`def delay_${index}(parcel):\n    return parcel.arrival - parcel.promise\n\n`.repeat(60)}`,
  ]);
  return {
    "pyproject.toml": readFileSync("examples/python/pyproject.toml", "utf8"),
    [CARD]: example.replace("import os\n", "$&from tides.texts import NAME\n").replace('"Tide Agent"', "NAME"),
    [TEXTS]: `NAME = "${EDITED_WORDS}"\n`,
    "tides/main.py": "from tides.card import card\n\nprint(card.name)\n",
    ...Object.fromEntries(others),
  };
}

function startServer(cli: string, folder: string) {
  const args = ["--expose-gc", "--import", REPORT_MEMORY, cli, "server", "--stdio"];
  const child = spawn(process.execPath, args, { cwd: folder, env: {}, stdio: ["pipe", "pipe", "inherit", "ipc"] });
  if (!child.stdin || !child.stdout) throw new Error("The server did not start.");
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  connection.listen();
  child.on("exit", (code) => {
    if (!child.killed) throw new Error(`The server ended with code ${code ?? "none"}.`);
  });
  const memory = () =>
    new Promise<NodeJS.MemoryUsage>((resolve) => {
      child.once("message", resolve).send("");
    });
  return { child, connection, memory };
}

/** Times each edit until the diagnostics of that version arrive. */
export async function editorRow(cli: string, folder: string, { name, edited }: EditorWorkload): Promise<string[]> {
  const files = projectFiles();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const uriOf = (path: string) => pathToFileURL(join(folder, path)).href;
  const { child, connection, memory } = startServer(cli, folder);
  const published = new EventEmitter();
  let cardFindings = 0;
  connection.onNotification(
    "textDocument/publishDiagnostics",
    ({ uri, version, diagnostics }: { uri: string; version?: number; diagnostics: unknown[] }) => {
      if (uri === uriOf(CARD)) cardFindings = diagnostics.length;
      published.emit(`${uri} ${version ?? ""}`);
    },
  );
  const send = (method: string, parameters: object, path: string, version: number) =>
    Promise.all([once(published, `${uriOf(path)} ${version}`), connection.sendNotification(method, parameters)]);

  await connection.sendRequest("initialize", { processId: process.pid, rootUri: uriOf(""), capabilities: {} });
  for (const path of new Set([CARD, edited])) {
    const textDocument = { uri: uriOf(path), languageId: "python", version: 0, text: files[path] };
    await send("textDocument/didOpen", { textDocument }, path, 0);
  }

  let version = 0;
  async function timeEdits(count: number): Promise<number[]> {
    const times: number[] = [];
    while (times.length < count) {
      const textDocument = { uri: uriOf(edited), version: ++version };
      const contentChanges = [{ text: files[edited]?.replace(EDITED_WORDS, `$& ${version}`) }];
      const start = performance.now();
      await send("textDocument/didChange", { textDocument, contentChanges }, edited, version);
      times.push(performance.now() - start);
    }
    return times;
  }
  await timeEdits(WARM_UP_EDITS);
  const before = await memory();
  const times = await timeEdits(EDITS);
  const after = await memory();
  connection.dispose();
  child.kill();
  // A server that passed over the card would look fast.
  if (cardFindings === 0) throw new Error("The server did not report the card's mistakes.");

  const percentile95 = times.toSorted((a, b) => a - b)[EDITS * 0.95] ?? NaN;
  const growth = (kind: "heapUsed" | "rss") =>
    [before, after].map((usage) => (usage[kind] / 1e6).toFixed(1)).join(" → ");
  return [name, `${TARGET_MS}`, median(times).toFixed(0), percentile95.toFixed(0), growth("heapUsed"), growth("rss")];
}
