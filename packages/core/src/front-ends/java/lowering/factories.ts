// Java has no literal for a list, a map or a formatted string. The calls that stand for one are lowered to it.
import { shapeOf } from "../../class-based/types.ts";
import { childIn, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import { lastNameOf } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";

const LISTS =
  /^(?:(?:Immutable)?(?:List|Set)\.of|Arrays\.asList|Collections\.(?:singleton(?:List)?|empty(?:List|Set)))$/;
const MAPS = /^(?:(?:Immutable)?Map\.of|Collections\.(?:singleton|empty)Map|Map\.entry)$/;
const PLACEHOLDERS = /%(?:\d+\$)?[-#+ 0,(<\d.]*[a-zA-Z%]/g;

const pairsOf = (items: Node[]): Node[] =>
  items.flatMap((value, index) => {
    const key = index % 2 === 1 ? items[index - 1] : undefined;
    return key ? make.entry(make.between(key, value), key, value) : [];
  });

/** `String.format("%s:%d", host, port)`. None for a format that is not written there, or that styles a value. */
function formatted(at: SyntaxNode, [format, ...values]: Node[]): Node | undefined {
  if (format?.kind !== "literal") return undefined;
  const placeholders = String(format.value).match(PLACEHOLDERS) ?? [];
  if (!placeholders.every((each) => /^%[sd%]$/.test(each))) return undefined;
  return make.formatted(at, format, PLACEHOLDERS, ([written]) =>
    written === "%%" ? "%" : (values.shift() ?? make.opaque(at)),
  );
}

export function lowerFactory(at: SyntaxNode, callee: Node, items: Node[]): Node | undefined {
  if (callee.kind !== "member") return undefined;
  const name = `${lastNameOf(callee.object) ?? ""}.${lastNameOf(callee) ?? ""}`;
  // A list that is given as one argument has no items of its own here, and `singletonList` takes exactly one.
  const isEditable = !name.startsWith("Collections") && (items.length !== 1 || items[0]?.kind === "literal");
  if (LISTS.test(name))
    return { ...make.list(at, items, isEditable ? childIn(at, "arguments")?.range : undefined), isVariadic: true };
  if (MAPS.test(name)) return make.record(at, pairsOf(items));
  if (name === "Map.ofEntries")
    return make.record(
      at,
      items.map((item) => make.spread(item, item, "entries")),
    );
  if (name === "String.format") return formatted(at, items);
  return name.endsWith(".formatted") ? formatted(at, [callee.object, ...items]) : undefined;
}

/** `new ArrayList<>(other)` and `new HashMap<>()`. A number is only a capacity. */
export function lowerNewCollection(at: SyntaxNode, type: SyntaxNode, items: Node[]): Node | undefined {
  const { form } = shapeOf(type);
  const spreads = items.flatMap((item) =>
    item.kind === "literal" ? [] : make.spread(item, item, form === "list" ? "items" : "entries"),
  );
  return form === "list" ? make.list(at, spreads) : form === "map" ? make.record(at, spreads) : undefined;
}
