import type * as t from "@babel/types";
import { contains } from "../../../json/range.ts";
import type { Imports } from "../../code/imports.ts";
import { fieldFor, fieldsIn } from "../../code/own-type.ts";
import type { Member, ObjectValue } from "../../code/values.ts";
import { FEWEST_FIELDS, formOf, type CardForm } from "./card-form.ts";
import { CardTypes, type DeclaredType } from "./card-types.ts";
import { cardAfterUses } from "../values/changes.ts";
import { Definitions } from "../names/definitions.ts";
import { Evaluator } from "../values/evaluator.ts";
import type { Module, Site } from "../names/module.ts";
import { Modules } from "../names/modules.ts";
import { isField, isFunction, nameOf } from "../syntax/nodes.ts";
import { NEAREST_HOLDERS, usesFinder } from "../uses/trace.ts";
import type { Uses } from "../uses/uses.ts";

export interface FoundCard extends Site<t.ObjectExpression> {
  /** Under the keys that the code gives it. */
  root: ObjectValue;
  form: CardForm;
  name: string | undefined;
  uses: Uses;
  /** Whether its type stands on the object itself, and not on a name that it reaches later. */
  isAnnotated: boolean;
}

/** A quick test, which spares the reader from following every object of a file. */
function mayBeCard({ properties }: t.ObjectExpression): boolean {
  const fields = properties.filter((property) => fieldFor(nameOf(property) ?? "", "card") !== undefined);
  return fields.length >= FEWEST_FIELDS || properties.some(({ type }) => type === "SpreadElement");
}

/** The variable, key or function that holds a card. */
function holderName({ module, node }: Site): string | undefined {
  for (let outer = module.parentOf(node); outer; outer = module.parentOf(outer)) {
    if (outer.type === "AssignmentExpression") return nameOf(outer.left);
    if (outer.type === "VariableDeclarator" || outer.type === "FunctionDeclaration")
      return outer.id ? nameOf(outer.id) : undefined;
    if ((outer.type === "ObjectProperty" || isField(outer) || isFunction(outer)) && "key" in outer)
      return nameOf(outer);
  }
  return undefined;
}

/** A part that is only there to be spread into a card is checked with that card. */
function withoutParts(cards: FoundCard[]): FoundCard[] {
  const spreadKeys = new Set(
    cards.flatMap(({ module, node, root }) =>
      root.members.flatMap(({ keyPlace }) => {
        const start = keyPlace?.file === module.file ? keyPlace.range[0] : undefined;
        return start !== undefined && (start < (node.start ?? 0) || start > (node.end ?? 0)) ? start : [];
      }),
    ),
  );
  const isPart = ({ form, uses, node }: FoundCard) =>
    form === "own" &&
    uses.copies.length > 0 &&
    !uses.isServed &&
    node.properties.some(({ start }) => spreadKeys.has(start ?? -1));
  return cards.filter((card) => !isPart(card));
}

/** An untyped copy of a typed card, such as `{ ...card, url }`, keeps that card's layout whatever the config asks for. */
function withTypedCopies(cards: FoundCard[]): FoundCard[] {
  const typed = cards.filter(({ form }) => form === "sdk").map(({ root }) => root.place);
  const isFromTypedCard = ({ keyPlace }: Member) =>
    typed.some(({ file, range }) => keyPlace?.file === file && contains(range, keyPlace.range));
  return cards.map((card) =>
    card.form === "plain" && card.root.members.some(isFromTypedCard) ? { ...card, form: "own" } : card,
  );
}

/** The objects of a module that are cards, in order of position. */
export function findCards(module: Module, imports: Imports): FoundCard[] {
  const modules = new Modules(module, imports);
  const definitions = new Definitions(modules);
  const usesOf = usesFinder(modules, definitions);
  const types = new CardTypes(modules);
  const evaluator = new Evaluator(modules, definitions, usesOf);

  const typeOf = ({ holders }: Uses): { type?: DeclaredType; isAnnotated: boolean } => {
    let isAnnotated = true;
    for (const holder of holders.slice(0, NEAREST_HOLDERS)) {
      const type = types.declaredBy(holder);
      if (type) return { type, isAnnotated };
      if (holder.node.type === "Identifier") isAnnotated = false;
    }
    return { isAnnotated: false };
  };

  const isCardParameter = (node: t.Node): boolean => {
    const type = types.declaredBy({ module, node, path: [] });
    return type !== undefined && (type.kind === "sdk" || /card$/i.test(type.name));
  };

  const cards: FoundCard[] = [];
  for (const node of module.nodes) {
    if (node.type !== "ObjectExpression" || !mayBeCard(node)) continue;
    const site = { module, node };
    const { object, references } = evaluator.written(site);
    if (fieldsIn(object, "card").length < FEWEST_FIELDS) continue;
    const uses = usesOf(site);
    const name = holderName(site);
    const { type, isAnnotated } = typeOf(uses);
    const takesCard = module.enclosing(node, isFunction)?.params.some(isCardParameter) ?? false;
    const form = formOf({ object, type, name, uses, takesCard });
    if (!form) continue;
    for (const reference of references) evaluator.cardReferences.add(reference);
    cards.push({ ...site, root: cardAfterUses(object, uses), form, name, uses, isAnnotated });
  }
  return withTypedCopies(withoutParts(cards));
}
