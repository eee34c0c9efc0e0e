import { fold } from "../../../text/words.ts";
import { fieldFor } from "../../fields.ts";
import type { Node } from "../../tree/nodes.ts";
import type { Program } from "../program.ts";
import { ANY, RESULT, type Path } from "../uses/uses.ts";
import { typeNamedBy } from "../values/calls.ts";
import type { Entry, EvaluatedRecord, RecordType } from "../values/evaluated.ts";
import { isServing } from "./routes.ts";

/** A record that may be a card. */
export interface Candidate {
  record: EvaluatedRecord;
  /** Its class, or else the type that it is declared with. */
  type: RecordType | undefined;
  /** Whether that is the official SDK's card. */
  isOfSdk: boolean;
  isServed: boolean;
  /** Whether its own file puts it into a user interface. */
  isShown?: boolean;
  /** The wire names of those of its entries that are fields of a card. */
  fields: string[];
}

/** The key under which a tag or an annotation of its class has an entry serialised. */
export const wireKeyOf = ({ key }: Pick<Entry, "key">, type: RecordType | undefined): string =>
  type?.class?.fields.find(({ name }) => name === key)?.wire?.name ?? key;

/** The type of what lies at a path in a value of a type: `AgentCard` for an item of `AgentCard[]`. */
function typeAt(type: Node | undefined, path: Path, program: Program): Node | undefined {
  const [step, ...rest] = path;
  if (!type || step === undefined) return type;
  const definition = program.names.definitionOf(type);
  const node = definition?.kind === "code" ? definition.node : undefined;
  if (node?.kind === "list") return typeAt(node.items[0], rest, program);
  if (node?.kind === "function") return step === RESULT ? typeAt(node.type, rest, program) : undefined;
  if (node?.kind !== "class" || step === ANY) return undefined;
  return typeAt(program.names.fieldsOf(node, ({ name }) => fold(name) === step)[0]?.type, rest, program);
}

/** A value may pass a loose type, such as `object`, on its way to the one that says what it is. */
function declaredTypeOf({ uses }: EvaluatedRecord, program: Program): RecordType | undefined {
  const types = uses.types.flatMap(({ type, path }) => typeNamedBy(typeAt(type, path, program), program) ?? []);
  return types.find((type) => type.class ?? /card/i.test(type.name));
}

/** An untyped copy of a typed card, such as `{ ...card, url }`, keeps that card's form, which no SDK checks. */
function inheritedTypeOf({ source }: EvaluatedRecord, program: Program): RecordType | undefined {
  const type = source && (source.type ?? declaredTypeOf(source, program));
  return type && { name: type.name, class: type.class };
}

export function candidateOf(record: EvaluatedRecord, program: Program): Candidate {
  const { dialect } = program.graph;
  const type = record.type ?? declaredTypeOf(record, program) ?? inheritedTypeOf(record, program);
  return {
    record,
    type,
    isOfSdk: type?.path !== undefined && dialect.sdk.isCard(type.path),
    isServed: record.uses.handovers.some((handover) => isServing(handover, program)),
    isShown: record.uses
      .handedTo("installed", "unresolved")
      .some(({ node }) => node.file === record.node.file && dialect.shows?.(node)),
    fields: record.entries.flatMap((entry) => fieldFor(wireKeyOf(entry, type), "card") ?? []),
  };
}
