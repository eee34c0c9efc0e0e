import type * as t from "@babel/types";
import { MAX_BYTES, MAX_DEPTH } from "../../../json/limits.ts";
import type { ObjectValue, Value } from "../../code/values.ts";
import type { Definitions } from "../names/definitions.ts";
import type { Site } from "../names/module.ts";
import type { Modules } from "../names/modules.ts";
import { isAccess, nameOf, unwrap } from "../syntax/nodes.ts";
import type { Uses } from "../uses/uses.ts";
import { assembleObject } from "./assemble-object.ts";
import { afterUses } from "./changes.ts";
import { contributionOf, listOf, objectOf } from "./containers.ts";
import {
  COST_OF_A_STEP,
  placeIn,
  scalarOf,
  stringAt,
  unknownAt,
  type Context,
  type Reader,
  type Result,
} from "./context.ts";
import { valueOfCall, valueOfDefinition, valueOfMember, valueOfName } from "./references.ts";

/**
 * Names can double a value with each line, so each field of a card has a budget, in characters. Once a file has spent
 * its own, a field gets just enough for a short value.
 */
const BUDGETS = { file: 8 * MAX_BYTES, field: MAX_BYTES, shortField: 1000 };
const MAX_NESTED_STEPS = 200;

function joinedString(parts: (string | t.Node)[], node: t.Node, context: Context): Value {
  const values = parts.map((part) => (typeof part === "string" ? part : scalarOf(part, context)));
  return values.includes(undefined) ? unknownAt(context, node) : stringAt(values.map(String).join(""), node, context);
}

function sumOf(node: t.BinaryExpression, context: Context): Value {
  const [left, right] = [node.left, node.right].map((side) => scalarOf(side, context));
  const isText = left !== undefined && right !== undefined && (typeof left === "string" || typeof right === "string");
  return isText ? stringAt(String(left) + String(right), node, context) : unknownAt(context, node);
}

function valueOfExpression(node: t.Node, context: Context): Result {
  const { module } = context;
  const place = placeIn(context, node);
  const imported = module.links.imports.get(node);
  if (imported) return valueOfDefinition(context.reader.modules.resolve(module, imported), node, context);
  if (isAccess(node)) return valueOfMember(node.object, nameOf(node), node, context);
  switch (node.type) {
    case "StringLiteral":
    case "BooleanLiteral":
      return { kind: "scalar", value: node.value, place };
    case "NumericLiteral":
      return Number.isFinite(node.value) ? { kind: "scalar", value: node.value, place } : unknownAt(context, node);
    case "NullLiteral":
      return { kind: "scalar", value: null, place };
    case "UnaryExpression":
      if (node.operator === "void") return undefined;
      if (node.operator !== "-" || node.argument.type !== "NumericLiteral") break;
      return Number.isFinite(node.argument.value)
        ? { kind: "scalar", value: -node.argument.value, place }
        : unknownAt(context, node);
    case "TemplateLiteral":
      return joinedString(
        node.quasis.flatMap(({ value }, index) => [value.cooked ?? "", node.expressions[index] ?? ""]),
        node,
        context,
      );
    case "BinaryExpression":
      return node.operator === "+" ? sumOf(node, context) : unknownAt(context, node);
    case "ArrayExpression":
      return afterUses(listOf(node, context), context.reader.usesOf({ module, node }));
    case "ObjectExpression":
      return afterUses(objectOf(node, context), context.reader.usesOf({ module, node }));
    case "Identifier":
      return valueOfName(node, context);
    case "CallExpression":
      return valueOfCall(node, context);
  }
  return unknownAt(context, node);
}

/** Works out the values that the code states outright. It runs nothing. */
export class Evaluator implements Reader {
  readonly cardReferences = new Set<t.Node>();
  #fileBudget = BUDGETS.file;
  budget = 0;
  #nestedSteps = 0;

  constructor(
    readonly modules: Modules,
    readonly definitions: Definitions,
    readonly usesOf: (literal: Site) => Uses,
  ) {}

  /** An object as it is written, before any later change to it, and the names that it is made of. */
  written({ module, node }: Site<t.ObjectExpression>): { object: ObjectValue; references: Set<t.Node> } {
    const references = new Set<t.Node>();
    const context = { reader: this, module, calls: new Map(), wanted: [], references, depth: 0 };
    const contributions = node.properties.map((property) => {
      const granted = this.#fileBudget > 0 ? BUDGETS.field : BUDGETS.shortField;
      this.budget = granted;
      const contribution = contributionOf(property, context);
      this.#fileBudget -= granted - this.budget;
      return contribution;
    });
    return { object: assembleObject({ module, node }, contributions), references };
  }

  evaluate(node: t.Node, context: Context): Result {
    this.budget -= COST_OF_A_STEP;
    // A fix may wrap a value in further objects.
    const isTooDeep = context.depth >= MAX_DEPTH - 4 || this.#nestedSteps >= MAX_NESTED_STEPS;
    if (this.budget < 0 || isTooDeep) return unknownAt(context, node);
    this.#nestedSteps++;
    const value = valueOfExpression(unwrap(node), context);
    this.#nestedSteps--;
    if (value?.kind === "scalar" || value?.kind === "unknown")
      this.budget -= value.place.range[1] - value.place.range[0];
    return value;
  }
}
