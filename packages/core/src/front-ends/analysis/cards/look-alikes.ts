// Tells a card from what only has its keys, by where the value comes from and where it goes. In doubt it is a card.
import { fold } from "../../../text/words.ts";
import { hasCardKeys, isCardName } from "../../card-shape.ts";
import { codeAt, holderNameOf, keyOf, withoutCasts } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import { asWritten, entryFor, valueNodeOf, type Entry, type Evaluated } from "../values/evaluated.ts";
import type { Candidate } from "./candidate.ts";

/** Fewer fields make a stub, such as `{ name, url } as AgentCard` in a client. */
export const FEWEST_FIELDS = 3;
/** Where only the name of its type or its variable says that a record is a card. */
const FEWEST_FIELDS_BY_NAME = 5;
/** A client that knows where an agent is makes a stub of these, and serves it to nobody. */
const STUB_FIELDS = ["url", "supportedInterfaces", "capabilities", "preferredTransport"];
const SETTINGS = /conf|cfg|setting|option|opts|args|props|properties|env|^(?:self|this)$/i;

/** `agent` for `agent.url`, `agent["url"]`, `agent.get("url")` and `agent.getUrl()`, where the entry's key is `url` too. */
function copiedFrom({ key, node: item }: Entry): string | undefined {
  let node: Node | undefined = item && withoutCasts(valueNodeOf(item));
  if (node?.kind === "choice") node = node.options[0];
  const [argument] = node?.kind === "call" ? node.items : [];
  const member = node?.kind === "call" ? node.callee : node;
  if (member?.kind !== "member") return undefined;
  const name = argument?.kind === "literal" ? String(argument.value) : keyOf(member)?.replace(/^get/i, "");
  return fold(name ?? "") === fold(key) ? codeAt(member.object) : undefined;
}

/** A converter, or a client's summary of a card that it fetched. A card may well take its fields from settings. */
function copiesAnotherCard({ record }: Candidate): boolean {
  const unknown = record.entries.filter(({ value }) => value.kind === "unknown");
  const owners = unknown.flatMap((entry) => copiedFrom(entry) ?? []).filter((owner) => !SETTINGS.test(owner));
  return owners.length > FEWEST_FIELDS || owners.filter((owner) => /card/i.test(owner)).length > 1;
}

function statesValue(value: Evaluated): boolean {
  if (value.kind === "list") return value.items.some((item) => item.value.kind !== "unknown");
  return value.kind === "record" ? value.entries.length > 0 : value.kind === "scalar" || value.pieces !== undefined;
}

/** A schema has a record for each field, a table of keys has only text, and a form starts with an empty name. */
function hasValuesOfCard({ record }: Candidate): boolean {
  const valueOf = (field: string) => {
    const entry = entryFor(record, field);
    return entry && asWritten(entry.value);
  };
  const name = valueOf("name");
  const isTable = valueOf("skills")?.kind === "scalar" && valueOf("defaultInputModes")?.kind !== "list";
  const isBlank = name?.kind === "scalar" && name.value === "";
  return (
    name?.kind !== "record" && !isTable && !isBlank && record.entries.some(({ value }) => statesValue(asWritten(value)))
  );
}

/** Whether all that gets it is a client, or a log. */
function isOnlyFor(receiver: "consumes" | "logs", { record: { uses } }: Candidate): boolean {
  const others = uses.handovers.filter(({ to }) => to !== receiver && to !== "logs");
  return (
    uses.handedTo(receiver).length > 0 &&
    (receiver === "consumes" ? !others.some(({ to }) => to === "sends") : others.length === 0)
  );
}

function hasKeysOfCard({ record, type, fields }: Candidate): boolean {
  const name = type?.name ?? holderNameOf(record.node) ?? "";
  if (isCardName(name) && fields.length >= FEWEST_FIELDS_BY_NAME && fields.includes("name")) return true;
  if (!hasCardKeys(fields)) return false;
  // `skills` and `capabilities` alone also describe an agent's settings, and the request that saves them.
  if (/card/i.test(name) || hasCardKeys(fields.filter((field) => field !== "skills"))) return true;
  return !type && fields.some((field) => field === "url" || field === "version" || field === "protocolVersion");
}

export function isCard(candidate: Candidate): boolean {
  const { record, type, isOfSdk, isServed, fields } = candidate;
  const written = fields.length + record.positional.length;
  const isWhole = !record.isOpen && !type?.hasConstructor && record.entries.length > 0;
  if (isServed && (isWhole || written >= FEWEST_FIELDS)) return true;
  if (written < FEWEST_FIELDS || isOnlyFor("consumes", candidate) || copiesAnotherCard(candidate)) return false;
  if (isOfSdk) return record.positional.length > 0 || !fields.every((field) => STUB_FIELDS.includes(field));

  const isOtherLibrarys = type !== undefined && !type.class && type.path !== undefined && type.name !== "AgentCard";
  const isLogLine =
    isOnlyFor("logs", candidate) && !isCardName(holderNameOf(record.node)) && record.node.parent?.kind !== "bind";
  return !isOtherLibrarys && !isLogLine && hasKeysOfCard(candidate) && hasValuesOfCard(candidate);
}
