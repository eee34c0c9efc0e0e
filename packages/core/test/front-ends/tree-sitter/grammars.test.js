import { expect, it } from "vitest";
import { WASM_FILES } from "../../../../../scripts/wasm-files.ts";
import { loadGrammar } from "../../../src/front-ends/tree-sitter/grammars.ts";

const GRAMMARS = WASM_FILES.map(({ name }) => name).filter((name) => name !== "runtime");

it.each(GRAMMARS)("loads the %s grammar once", async (name) => {
  const parser = (await loadGrammar(name))();

  expect(parser.parse("").rootNode.hasError).toBe(false);
  expect(parser.parse(")(").rootNode.hasError).toBe(true);
  expect((await loadGrammar(name))()).toBe(parser);
});
