import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { WasmSource } from "../front-ends/tree-sitter/wasm-source.ts";

/** Reads from the folder that the build writes beside the bundle. ESLint's source entry prepares every language, and few are used. */
export const shippedWasm: WasmSource = async (name) => {
  const { gunzipSync } = await import("node:zlib");
  return () => gunzipSync(readFileSync(join(import.meta.dirname, "wasm", `${name}.wasm.gz`)));
};

/**
 * Also turns off V8's optimiser for WebAssembly, which takes longer than the parsing that it would speed up.
 * The flags hold for the whole process, so this is only for a host that owns its process.
 */
export const shippedWasmUnoptimised: WasmSource = async (name) => {
  if (name === "runtime") {
    const { setFlagsFromString } = await import("node:v8");
    setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
    // V8 refuses a code cache that was saved under other flags, and the CLI saves one as it exits.
    process.prependListener("exit", () => {
      setFlagsFromString("--wasm-tier-up --wasm-dynamic-tiering");
    });
  }
  return shippedWasm(name);
};
