// Lowers Babel's tree to the small one. A name is tied to its variable once the whole file is read, which hoists it.
import type * as t from "@babel/types";
import * as posix from "pathe";
import type { TextFile } from "../../../contract/place.ts";
import type { Range } from "../../../json/range.ts";
import * as make from "../../tree/build.ts";
import type { Lowered, Node } from "../../tree/nodes.ts";
import { newVariable, Scope } from "../../tree/scope.ts";
import { Exports } from "./exports.ts";
import { lowerExpression } from "./expressions.ts";
import { documentedDeclarations } from "./jsdoc.ts";
import { replacesExports } from "./modules.ts";
import { isTypeScript, parseFile, spanOf } from "./parse.ts";
import { lowerStatement } from "./statements.ts";
import { lowerStatements, type ScriptSurroundings } from "./surroundings.ts";

function topLevelOf(file: TextFile, root: t.Node, readsJsDoc: boolean): ScriptSurroundings {
  const nested = make.nestingGuard();
  const scope = new Scope();
  const at = (node: t.Node) => ({ file, range: spanOf(node) });
  const isWhole = root.type !== "Program" || replacesExports(root, file.text);
  return {
    file,
    readsJsDoc,
    scope,
    functionScope: scope,
    exports: new Exports(isWhole ? newVariable("") : undefined),
    at,
    expression: (node, where) => nested(() => lowerExpression(node, where)) ?? make.opaque(at(node)),
    statement: (node, where) => nested(() => lowerStatement(node, where)) ?? [],
  };
}

function lowerProgram(root: t.Program, where: ScriptSurroundings): Node[] {
  const { exports, file } = where;
  const body = [...documentedDeclarations(where), ...lowerStatements(root.body, where)];
  if (!exports.isCommonJs || exports.values.has("default")) return body;
  // The default export of a CommonJS file is the module itself.
  const itself = make.importOf(where.at(root), `./${posix.basename(file.path ?? "")}`);
  return [...body, make.bind(where.at(root), exports.variableFor("default"), itself)];
}

export function lowerScript(file: TextFile, extension: string): Lowered | { syntaxError: Range } {
  const parsed = parseFile(file, `.${extension}`);
  if (!("root" in parsed)) return parsed;
  const { root } = parsed;
  const where = topLevelOf(file, root, !isTypeScript(`.${extension}`));
  const { exports } = where;
  const body =
    root.type === "Program"
      ? lowerProgram(root, where)
      : [make.bind(where.at(root), exports.whole ?? newVariable(""), where.expression(root, where))];
  where.scope.finish();
  return exports.toLowered(body);
}
