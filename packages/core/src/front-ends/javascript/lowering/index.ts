import type { TextFile } from "../../../contract/front-end.ts";
import type { Range } from "../../../json/range.ts";
import type { Lowered } from "../../tree/nodes.ts";
import { ScriptLowering } from "./lowering.ts";
import { parseFile } from "./parse.ts";

export function lowerScript(file: TextFile, extension: string): Lowered | { syntaxError: Range } {
  const parsed = parseFile(file, `.${extension}`);
  return "root" in parsed ? new ScriptLowering(file).lower(parsed.root) : parsed;
}
