// What a program may do with a pydantic model of 0.x, and not with a protobuf message of 1.x.
import { FIELDS, type Field, type FieldType, type Kind } from "../../../spec/fields.ts";
import type { Flow } from "../../analysis/uses/flow.ts";
import { RESULT, type Mutation, type Handover, type Uses } from "../../analysis/uses/uses.ts";
import { keyOf } from "../../tree/navigate.ts";
import type { MemberNode, Node } from "../../tree/nodes.ts";
import { keywordFor } from "./classes.ts";

export interface RefusedUse {
  node: Node;
  /** Set where the code names an attribute of a message, and so raises if it runs. The rest depends on values. */
  attribute?: { fault: "lackingAttribute" | "assignedField"; member: MemberNode; kind: Kind };
}

/** `CopyFrom`, `DESCRIPTOR` and `__class__`. */
const OF_EVERY_MESSAGE = /^(?:[A-Z]|__class__$)/;
/** Functions, and no method of an instance. */
const UNDERSTANDS_MESSAGES = /^(?:a2a|google\.protobuf|copy)\.[\w.]+$/;

export const fieldAt = (kind: Kind, attribute: string | undefined): Field | undefined =>
  Object.entries<Field>(FIELDS[kind]).find(([name]) => keywordFor(name) === attribute)?.[1];

/** `card.x` for both `card.x` and `card.x()`. */
function memberOf(node: Node) {
  const member = node.kind === "call" ? node.callee : node;
  return member.kind === "member" ? member : undefined;
}

function missing(node: Node, kind: Kind): RefusedUse {
  const member = memberOf(node);
  // A message has a `__dict__`, but not its fields in that.
  if (member && keyOf(member)?.startsWith("_")) return { node };
  return { node, attribute: member && { fault: "lackingAttribute", member, kind } };
}

/** Finds such code for a value of a type, and for all that the program takes out of that value. */
export class RefusedUses {
  readonly found: RefusedUse[] = [];
  /** The changes that were met on the way. */
  readonly changes = new Set<Node>();
  readonly #visited = new Set<Uses>();

  constructor(
    private readonly flow: Flow,
    private readonly mayBeNothing: (node: Node) => boolean,
  ) {}

  search(uses: Uses, type: FieldType): void {
    if (this.#visited.has(uses)) return;
    this.#visited.add(uses);
    for (const { node } of uses.changes) this.changes.add(node);
    // Free-form data becomes a Struct, which has few of a dict's methods, and only floats for numbers.
    if (type === "data")
      this.found.push(...uses.reads, ...uses.copies.map((node) => ({ node })), ...uses.handedTo("sends"));
    else if (typeof type === "string") return;
    else if ("object" in type) this.#inMessage(uses, type.object);
    else this.#inContainer(uses, "list" in type ? type.list : type.map);
  }

  #inMessage({ reads, changes, copies, handovers }: Uses, kind: Kind): void {
    for (const { key, node } of reads) {
      const field = fieldAt(kind, key);
      if (field) this.search(this.flow.usesOf(node), field.type);
      else if (key !== undefined && !OF_EVERY_MESSAGE.test(key)) this.found.push(missing(node, kind));
    }
    for (const change of changes) if (change.how === "set") this.#assignment(change, kind);
    for (const node of copies) if (!this.#understands(node)) this.found.push(missing(node, kind));
    this.#serialisers(handovers);
  }

  #assignment({ key, value, node }: Mutation, kind: Kind): void {
    const field = fieldAt(kind, key);
    if (node.kind === "write" && typeof field?.type !== "string") {
      this.found.push({
        node,
        attribute: { fault: field ? "assignedField" : "lackingAttribute", member: node.target, kind },
      });
    } else if (!field || (field.presence !== "required" && value && this.mayBeNothing(value)))
      this.found.push({ node });
  }

  /** A repeated field is no list: it has neither `+` nor `copy`, and takes messages only by `append` and `extend`. */
  #inContainer({ reads, changes, copies, handovers }: Uses, item: FieldType): void {
    for (const { node } of reads) if (node.kind === "member") this.search(this.flow.usesOf(node), item);
    for (const { how, value, node, isOnCopy } of typeof item === "string" ? [] : changes) {
      if (!isOnCopy && (how === "set" || value?.kind === "record")) this.found.push({ node });
    }
    for (const node of copies) if (node.kind === "template" || memberOf(node)) this.found.push({ node });
    if (copies.length === 0) this.#serialisers(handovers);
  }

  /** Neither `json` nor a web framework can serialise a message. */
  #serialisers(handovers: Handover[]): void {
    for (const { to, node, path } of handovers) {
      const isInside = path.length <= 2 || !path.includes(RESULT);
      if (to === "sends" && isInside && !this.#understands(node)) this.found.push({ node });
    }
  }

  #understands(node: Node): boolean {
    return node.kind === "call" && UNDERSTANDS_MESSAGES.test(this.flow.names.pathOf(node.callee) ?? "");
  }
}
