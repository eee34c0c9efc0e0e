// The values of lists and objects, with their spreads.
import type * as t from "@babel/types";
import type { Element, ListValue, ObjectValue } from "../../code/values.ts";
import { isFunction, nameOf, spanOf, unwrap } from "../syntax/nodes.ts";
import { assembleObject, type Contribution } from "./assemble-object.ts";
import { COST_OF_A_STEP, evaluate, placeIn, scalarOf, sharedIf, unknownAt, type Context } from "./context.ts";

export function listOf(node: t.ArrayExpression, context: Context): ListValue {
  const inside = { ...context, wanted: [], depth: context.depth + 1 };
  const place = placeIn(context, node);
  const list: ListValue = { kind: "list", elements: [], isOpen: false, place, brackets: place.range };
  for (const entry of node.elements) {
    if (!entry || context.reader.budget < 0) list.isOpen = true;
    else if (entry.type === "SpreadElement") {
      const spread = evaluate(entry.argument, { ...context, wanted: [] });
      if (spread?.kind !== "list" || spread.isOpen || context.reader.budget <= 0) list.isOpen = true;
      const elements = spread?.kind === "list" && context.reader.budget > 0 ? spread.elements : [];
      for (const { value } of elements) {
        context.reader.budget -= COST_OF_A_STEP;
        list.elements.push({ value: sharedIf(value, spread?.isShared) ?? value });
      }
    } else list.elements.push(elementOf(entry, inside));
  }
  return list;
}

function elementOf(node: t.Node, context: Context): Element {
  const ranges = { file: context.module.file, whole: spanOf(node), value: spanOf(node) };
  // JSON has no `undefined`, and serves null in its place.
  return {
    value: evaluate(node, context) ?? { kind: "scalar", value: null, place: placeIn(context, node) },
    ranges,
  };
}

export function objectOf(node: t.ObjectExpression, context: Context): ObjectValue {
  const contributions: Contribution[] = [];
  for (const property of node.properties) {
    if (--context.reader.budget < 0) {
      contributions.push({ certain: [], possible: "any" });
      break;
    }
    contributions.push(contributionOf(property, context));
  }
  return assembleObject({ module: context.module, node }, contributions);
}

export function contributionOf(property: t.ObjectExpression["properties"][number], context: Context): Contribution {
  const result =
    property.type === "SpreadElement" ? spreadOf(property.argument, context) : propertyOf(property, context);
  context.reader.budget -= result.certain.length * COST_OF_A_STEP;
  return result;
}

function propertyOf(property: t.ObjectProperty | t.ObjectMethod, context: Context): Contribution {
  const key = nameOf(property) ?? scalarOf(property.key, context);
  // `toJSON` decides what is served.
  if (typeof key !== "string" || key === "toJSON") return { certain: [], possible: "any" };
  const [wanted = key, ...wantedInside] = context.wanted;
  const setsPrototype = key === "__proto__" && !property.computed && !context.module.isJson;
  if (wanted !== key || setsPrototype) return { certain: [] };

  const keyPlace = placeIn(context, property.key);
  if (property.type === "ObjectMethod") {
    return { certain: property.kind === "get" ? [{ key, keyPlace, value: unknownAt(context, property) }] : [] };
  }
  if (isFunction(unwrap(property.value))) return { certain: [] };
  const value = evaluate(property.value, { ...context, wanted: wantedInside, depth: context.depth + 1 });
  const ranges = { file: context.module.file, whole: spanOf(property), value: spanOf(property.value) };
  context.reader.budget -= key.length;
  return {
    certain: [
      { key, keyPlace, value, ranges: property.computed && nameOf(property) === undefined ? undefined : ranges },
    ],
  };
}

/** What a spread may bring in: `...(a ? b : c)` has two alternatives, and `...(a && b)` has `b` or nothing. */
function alternativesOf(node: t.Node): t.Node[] | undefined {
  const inner = unwrap(node);
  if (inner.type === "ConditionalExpression") return [inner.consequent, inner.alternate];
  return inner.type === "LogicalExpression" && inner.operator === "&&" ? [inner.right] : undefined;
}

function spreadOf(argument: t.Node, context: Context): Contribution {
  const alternatives = alternativesOf(argument);
  if (alternatives) {
    const values = alternatives.map((node) => evaluate(node, { ...context, references: undefined }));
    const isVague = values.some((value) => value?.kind === "unknown" || (value?.kind === "object" && value.isOpen));
    const keys = values.flatMap((value) => (value?.kind === "object" ? value.members.map(({ key }) => key) : []));
    return { certain: [], possible: isVague ? "any" : keys };
  }
  const spread = evaluate(argument, context);
  if (spread?.kind !== "object") return { certain: [], possible: spread && "any" };
  const certain = spread.members.map(({ key, keyPlace, value }) => ({
    key,
    keyPlace,
    value: sharedIf(value, spread.isShared),
  }));
  return { certain, possible: spread.isOpen ? "any" : undefined };
}
