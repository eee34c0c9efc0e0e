import { Language, Parser } from "web-tree-sitter";
import { UserError } from "../../user-error.ts";
import { lazily } from "../../util/lazily.ts";
import { memoize } from "../../util/memoize.ts";
import { readWasm, type GrammarName } from "./wasm-source.ts";

/** Every host has it, but only the types of the DOM say so. */
declare const WebAssembly: { Module: new (bytes: Uint8Array) => object };

let runtime: Promise<void> | undefined;

async function startRuntime(): Promise<void> {
  const wasm = await readWasm("runtime");
  const wasmBinary = typeof wasm === "function" ? wasm() : wasm;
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

async function prepareParser(name: GrammarName): Promise<() => Parser> {
  await (runtime ??= startRuntime());
  const wasm = await readWasm(name);
  const parserFor = (language: Language) => new Parser().setLanguage(language);
  if (typeof wasm === "function") return lazily(() => parserFor(Language.loadSync(new WebAssembly.Module(wasm()))));
  const parser = parserFor(await Language.load(wasm));
  return () => parser;
}

/** Gives the one parser of the process for that language. Delete each of its trees: no garbage collector frees them. */
export const loadGrammar = memoize(prepareParser);
