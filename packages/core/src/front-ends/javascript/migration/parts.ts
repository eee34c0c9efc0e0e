// Which of a file's lists and objects belong to which card.
import type * as t from "@babel/types";
import { contains } from "../../../json/range.ts";
import type { Value } from "../../code/values.ts";
import type { FoundCard } from "../cards/find-cards.ts";
import { spanOf } from "../syntax/nodes.ts";

/** The literals of the card's own file that it is made of, each with whether other code reads it too. */
function literalsOf({ module, root }: FoundCard, isInCard: (node: t.Node) => boolean): Map<t.Node, boolean> {
  const parts = new Map<t.Node, boolean>();
  const note = (node: t.Node | undefined, isShared: boolean) => {
    const result = isShared && !(node && isInCard(node));
    if (node) parts.set(node, result && parts.get(node) !== false);
    return result;
  };
  const visit = (value: Value, isInShared: boolean) => {
    if (value.kind !== "list" && value.kind !== "object") return;
    const isShared = note(module.literalAt(value.place), isInShared || value.isShared?.() === true);
    if (value.kind === "list") for (const element of value.elements) visit(element.value, isShared);
    for (const member of value.kind === "object" ? value.members : []) {
      // A spread brings a member in from another literal.
      const property = module.propertyAt(member.keyPlace);
      const owner = property && module.parentOf(property);
      if (owner && !contains(value.place.range, spanOf(owner)))
        note(owner, isShared || member.value?.isShared?.() !== false);
      if (member.value) visit(member.value, isShared);
    }
  };
  visit(root, false);
  return parts;
}

/** Cards that have a part in common, and so can only be migrated together. */
export interface Family {
  cards: FoundCard[];
  /** The literals that these cards are made of and that nothing else reads. */
  editable: Set<t.Node>;
}

/** Groups the cards that are to be migrated. What the file's other cards are made of must stay as it is. */
export function familiesOf(old: readonly FoundCard[], others: readonly FoundCard[]): Family[] {
  const [first] = old;
  if (!first) return [];
  const roots = new Set<t.Node>(old.map(({ node }) => node));
  const isRoot = (node: t.Node): node is t.ObjectExpression => roots.has(node);
  const isInCard = (node: t.Node) => roots.has(node) || first.module.enclosing(node, isRoot) !== undefined;
  const taken = new Set(others.flatMap((card) => [...literalsOf(card, isInCard).keys()]));

  const familyByPart = new Map<t.Node, Family & { parts: t.Node[] }>();
  for (const card of old) {
    const parts = [...literalsOf(card, isInCard)];
    const relatives = [...new Set(parts.flatMap(([node]) => familyByPart.get(node) ?? []))];
    const editable = parts.flatMap(([node, isShared]) => (isShared || taken.has(node) ? [] : node));
    const family = {
      cards: [...relatives.flatMap(({ cards }) => cards), card],
      editable: new Set([...relatives.flatMap((relative) => [...relative.editable]), ...editable]),
      parts: [...new Set([...relatives.flatMap((relative) => relative.parts), ...parts.map(([node]) => node)])],
    };
    for (const node of family.parts) familyByPart.set(node, family);
  }
  return [...new Set(familyByPart.values())];
}
