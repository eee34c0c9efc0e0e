// Calls. Those that only spell a member, an assignment or a string in another way are lowered to that.
import { childIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import { keyOf } from "../../tree/navigate.ts";
import type { MemberNode, Node } from "../../tree/nodes.ts";
import { newVariable, referenceTo } from "../../tree/scope.ts";
import { braceFormatted, joined } from "./formatting.ts";
import { partLowerer, type PythonSurroundings } from "./surroundings.ts";

/** `x.setdefault(k, v)` may set `x[k]` to `v`, and gives either. */
function lowerSetDefault(at: SyntaxNode, object: Node, key: Node, value: Node): Node {
  const [owner, name, fallback] = [newVariable(""), newVariable(""), newVariable("")];
  const entry = () =>
    make.member(
      at,
      referenceTo(owner, at),
      key.kind === "literal" ? make.literal(key, key.value) : referenceTo(name, key),
    );
  const binds = [make.bind(at, owner, object), make.bind(at, name, key), make.bind(at, fallback, value)];
  const write = make.write(at, entry(), referenceTo(fallback, value));
  return make.choice(at, [entry(), referenceTo(fallback, value)], make.block(at, [...binds, write]));
}

/** `import_module("a.b")` */
const importNamedBy = (at: SyntaxNode, [name, base]: Node[]): Node | undefined =>
  name?.kind === "literal" && !base ? make.importOf(at, String(name.value)) : undefined;

function lowerMethodCall(at: SyntaxNode, method: MemberNode, items: Node[]): Node | undefined {
  const [first, second] = items;
  switch (keyOf(method)) {
    case "format":
      return braceFormatted(at, method.object, items);
    case "join":
      return joined(at, method.object, items);
    case "import_module":
      return importNamedBy(at, items);
    case "setdefault":
      return first && lowerSetDefault(at, method.object, first, second ?? make.literal(at, null));
    default:
      return undefined;
  }
}

function lowerBuiltinCall(at: SyntaxNode, name: string, items: Node[]): Node | undefined {
  if (name === "import_module") return importNamedBy(at, items);
  const [object, key, value] = items;
  if (!object || !key) return undefined;
  const member = make.member(at, object, key);
  if (name === "getattr") return value ? make.choice(at, [member, value]) : member;
  return name === "setattr" || name === "delattr" ? make.write(at, member, value) : undefined;
}

/** `Agent` for `Agent[A, B]`. A table of functions, as in `HANDLERS[kind]()`, is not named like a class. */
function withoutTypeArguments(callee: SyntaxNode | undefined): SyntaxNode | undefined {
  const generic = callee?.type === "subscript" ? childIn(callee, "value") : undefined;
  return /(?:^|\.)[A-Z][A-Z\d]*[a-z]\w*$/.test(textOf(generic)) ? generic : callee;
}

export function lowerCall(node: SyntaxNode, where: PythonSurroundings): Node {
  const lower = partLowerer(node, where);
  const [written, list] = [childIn(node, "function"), childIn(node, "arguments")];
  const isSuperInit =
    where.base && textOf(childIn(written, "attribute")) === "__init__" && textOf(written).startsWith("super(");
  const callee = isSuperInit ? make.cast(written ?? node, lower(where.base)) : lower(withoutTypeArguments(written));
  // A generator needs no brackets of its own: `f(x for x in xs)`.
  const items = (list?.type === "generator_expression" ? [list] : (list?.children ?? [])).map(lower);
  const special =
    callee.kind === "member"
      ? lowerMethodCall(node, callee, items)
      : callee.kind === "name"
        ? lowerBuiltinCall(node, callee.name, items)
        : undefined;
  return special ?? make.call(node, callee, items, list?.range);
}
