// A chain such as `AgentSkill.builder().id("a").build()` is lowered to a record, and a later step to an assignment.
import { groupBy } from "../../../util/group-by.ts";
import { nameOf } from "../../class-based/declarations.ts";
import type { LexicalScope } from "../../class-based/lexical-scope.ts";
import { fieldFor } from "../../fields.ts";
import { argumentsOf, childIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import { headOf, isKind, lastNameOf } from "../../tree/navigate.ts";
import type { BindNode, EntryNode, Node, Variable } from "../../tree/nodes.ts";
import { referenceTo } from "../../tree/scope.ts";

/** The classes that may be a card or a part of one. Any other builder may do anything with its arguments. */
const CARD_PART =
  /(?:Card|Skill|Capabilities|Interface|Provider|Extension|Signature|Scheme|Requirement|Flows?)(?:_v0_3|Dto|DTO)?$/;

export const isCardPart = (type: Node | undefined): boolean => CARD_PART.test(lastNameOf(type) ?? "");

/** The local variables that hold a builder, or an instance with setters. */
const holders = new WeakMap<Variable, "builder" | "bean">();
const unfinished = new WeakSet<Node>();

export function noteHolder({ variable, value }: BindNode): void {
  if (value && unfinished.has(value)) holders.set(variable, "builder");
  else if (isKind(value, "call", "record") && isCardPart(headOf(value))) holders.set(variable, "bean");
}

function holderIn(node: SyntaxNode | undefined, kind: "builder" | "bean", where: LexicalScope): Variable | undefined {
  const name = node?.type === "identifier" ? where.lookUp("value", textOf(node), node) : undefined;
  return name?.kind === "name" && name.variable && holders.get(name.variable) === kind ? name.variable : undefined;
}

/** `card.setName(x)` as `card.name = x`. */
export function lowerSetter(node: SyntaxNode, where: LexicalScope): Node | undefined {
  const [bean, [value, other]] = [holderIn(childIn(node, "object"), "bean", where), argumentsOf(node)];
  const [, initial = "", rest = ""] = /^set([A-Z])(\w*)$/.exec(nameOf(node)) ?? [];
  if (!bean || !initial || !value || other) return undefined;
  const key = make.literal(childIn(node, "name") ?? node, initial.toLowerCase() + rest);
  return make.write(node, make.member(node, referenceTo(bean, node), key), where.expression(value, node));
}

/** The `X` of `X.builder()` and of `new X.Builder()`. */
function builtTypeOf(start: SyntaxNode): SyntaxNode | undefined {
  const [outer, inner] = start.type === "object_creation_expression" ? (childIn(start, "type")?.children ?? []) : [];
  const type = textOf(inner) === "Builder" ? outer : nameOf(start) === "builder" ? childIn(start, "object") : undefined;
  return type && CARD_PART.test(textOf(type)) ? type : undefined;
}

/** The steps with two arguments, such as `.scheme("oauth", scopes)`, together make a map under their name. */
function entriesFor(steps: SyntaxNode[], where: LexicalScope): EntryNode[] {
  const groups = groupBy(steps, (step) => (argumentsOf(step).length === 2 ? nameOf(step) : step));
  return [...groups.values()].flatMap(([step, ...others]) => {
    const name = childIn(step, "name");
    if (!step || !name) return [];
    const [place, values] = [make.between(name, childIn(step, "arguments") ?? name), argumentsOf(step)];
    const pairOf = (each: SyntaxNode) => {
      const [key, value] = argumentsOf(each).map((item) => where.expression(item, each));
      return key && value ? make.entry(make.between(key, value), key, value) : [];
    };
    const value: Node =
      values.length === 2
        ? make.record(place, [step, ...others].flatMap(pairOf))
        : values.length === 1
          ? where.expression(values[0], step)
          : make.opaque(place, where.expressions(values));
    return make.entry(place, make.literal(name, textOf(name)), value);
  });
}

/** None for a call that is no part of a builder. */
export function lowerBuilder(node: SyntaxNode, where: LexicalScope): Node | undefined {
  const isBuilt = nameOf(node) === "build";
  const steps: SyntaxNode[] = [];
  let start = (isBuilt ? childIn(node, "object") : undefined) ?? node;
  for (
    let object;
    !builtTypeOf(start) && argumentsOf(start).length > 0 && (object = childIn(start, "object"));
    start = object
  ) {
    steps.push(start);
  }
  steps.reverse();

  const type = builtTypeOf(start);
  if (type) {
    // Other code may give an unfinished builder the rest, and `builder(card)` begins with a copy.
    const sources = [...(isBuilt ? [] : [make.opaque(start)]), ...where.expressions(argumentsOf(start))];
    const items = [...sources.map((source) => make.spread(source, source, "entries")), ...entriesFor(steps, where)];
    const record = make.instance(node, where.type(type) ?? where.object(type), items);
    if (!isBuilt) unfinished.add(record);
    return record;
  }
  const builder = holderIn(start, "builder", where);
  if (builder && (isBuilt || steps.length > 0)) {
    for (const entry of entriesFor(steps, where)) {
      where.file.effects.push(
        make.write(entry, make.member(entry, referenceTo(builder, start), entry.key), entry.value),
      );
    }
    return referenceTo(builder, start);
  }
  // `base().url(x).build()` is a copy with changes.
  if (!isBuilt || steps.length === 0 || !steps.every((step) => fieldFor(nameOf(step), "card"))) return undefined;
  const changes = make.record(node, entriesFor(steps, where));
  return make.call(node, make.member(node, where.expression(start, node), "build"), [changes]);
}
