import { Language, Parser } from "web-tree-sitter";
import { UserError } from "../../user-error.ts";
import { readWasm, type GrammarName } from "./wasm-source.ts";

let runtime: Promise<void> | undefined;
const parsers = new Map<GrammarName, Promise<Parser>>();

async function startRuntime(): Promise<void> {
  const wasmBinary = await readWasm("runtime");
  try {
    // Left to itself, the loader would look for its file by URL, and print its failures.
    await Parser.init({ wasmBinary, locateFile: (file: string) => file, printErr: () => undefined });
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    throw new UserError(
      `Cannot read cards in code, because WebAssembly does not start here (${reason}). Lift any limit on virtual memory (ulimit -v), and run Node without --jitless.`,
    );
  }
}

async function createParser(name: GrammarName): Promise<Parser> {
  await (runtime ??= startRuntime());
  return new Parser().setLanguage(await Language.load(await readWasm(name)));
}

/** The one parser of the process for that language. Delete each tree that it gives: no garbage collector frees them. */
export function loadGrammar(name: GrammarName): Promise<Parser> {
  const parser = parsers.get(name) ?? createParser(name);
  parsers.set(name, parser);
  return parser;
}
