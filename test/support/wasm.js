import { supplyWasm } from "../../packages/core/src/front-ends/tree-sitter/wasm-source.ts";
import { installedWasm } from "../../scripts/wasm-files.ts";

supplyWasm(installedWasm);
