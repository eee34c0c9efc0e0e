import { runInNewContext } from "node:vm";
import { transformSync } from "esbuild";
import { javaScript } from "../../../src/front-ends/javascript/index.ts";
import { harnessFor } from "../code/harness.js";

export const EXTENSIONS = [".ts", ".mts", ".cts", ".tsx", ".js", ".mjs", ".cjs", ".jsx"];

export const { analysisOf, findingsIn, fixedText, cardsIn, marksIn, agreesWithJson } = harnessFor(
  () => javaScript,
  "src/card.ts",
);

export const requiring = (range) => ({ "package.json": JSON.stringify({ dependencies: { "@a2a-js/sdk": range } }) });

/** Runs one of these tests' own programs, and gives its exports as JSON would hold them. */
export function exportsOf(program) {
  const module = {};
  runInNewContext(transformSync(program, { loader: "ts", format: "cjs" }).code, { module, process: { env: {} } });
  return JSON.parse(JSON.stringify(module.exports));
}

/** The fields of a valid v1.0 card. `changes` holds code by key; an undefined one leaves the key out. */
export function fields(changes = {}) {
  const all = {
    name: `"Tide Agent"`,
    description: `"Gives tide times."`,
    supportedInterfaces: `[{ url: "https://tides.example.com/a2a", protocolBinding: "JSONRPC", protocolVersion: "1.0" }]`,
    version: `"1.0.0"`,
    capabilities: `{ streaming: true }`,
    defaultInputModes: `["text/plain"]`,
    defaultOutputModes: `["application/json"]`,
    skills: `[{ id: "tides", name: "Tide times", description: "Lists high water.", tags: ["sea"] }]`,
    ...changes,
  };
  return Object.entries(all)
    .flatMap(([key, code]) => (code === undefined ? [] : `  ${key}: ${code},\n`))
    .join("");
}

export const object = (changes) => `{\n${fields(changes)}}`;

export const oldObject = (changes) =>
  object({
    supportedInterfaces: undefined,
    protocolVersion: `"0.3.0"`,
    url: `"https://tides.example.com/a2a"`,
    ...changes,
  });

export const IMPORT = `import type { AgentCard } from "@a2a-js/sdk";\n`;

export const MODES = "/defaultInputModes";
export const programWith = (before, modes, after = "") =>
  `${before}\nconst card = ${object({ defaultInputModes: modes })};\n${after}`;

/** The input modes, or "unknown", or "open". */
export function modesIn(text, options) {
  const [{ value, unknown, open }] = cardsIn(text, options);
  if (unknown.some((pointer) => pointer.startsWith(MODES))) return "unknown";
  return open.includes(MODES) ? "open" : value.defaultInputModes;
}
