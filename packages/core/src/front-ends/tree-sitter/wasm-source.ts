// Core reads no file, so its host supplies the WebAssembly. Apart from grammars.ts, so that doing so loads no parser.

export type GrammarName = "python" | "go" | "java" | "c-sharp";

/** A grammar, or tree-sitter itself. The build writes each as `wasm/NAME.wasm.gz`. */
export type WasmName = GrammarName | "runtime";

/** The uncompressed bytes of a WebAssembly module. A function that reads them puts that off until the first parse. */
type Wasm = Uint8Array | (() => Uint8Array);

export type WasmSource = (name: WasmName) => Promise<Wasm>;

let source: WasmSource | undefined;

/** The first source stays, since modules are loaded once in a process. */
export function supplyWasm(hostSource: WasmSource): void {
  source ??= hostSource;
}

export function readWasm(name: WasmName): Promise<Wasm> {
  if (!source) throw new Error("The host must call supplyWasm before a grammar is loaded.");
  return source(name);
}
