// Tells a card from what only has its keys, by where the value comes from, where it goes and where its file lies.
// In doubt it is a card.
import { basename } from "pathe";
import { fold } from "../../../text/words.ts";
import { hasCardKeys, isCardName } from "../../card-shape.ts";
import { codeAt, descendantsOf, holderNameOf, keyOf, withoutCasts } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import { asWritten, entryFor, valueNodeOf, type Entry, type Evaluated } from "../values/evaluated.ts";
import type { Candidate } from "./candidate.ts";

/** Fewer fields make a stub, such as `{ name, url } as AgentCard` in a client. */
export const FEWEST_FIELDS = 3;
/** Where only the name of its type or its variable says that a record is a card. */
const FEWEST_FIELDS_BY_NAME = 5;
/** A client that knows where an agent is makes a stub of these, and serves it to nobody. */
const STUB_FIELDS = ["url", "supportedInterfaces", "capabilities", "preferredTransport"];
const SETTINGS = /conf|cfg|setting|option|opts|args|props|properties|env|spec$|^(?:self|this)$/i;
/** A whole word, in a name that is in snake case. */
const MOCK_WORD = /(?<![a-z])(?:mock(?:ed)?|fake|dummy|stub|placeholder)s?(?![a-z])/;
/** A file may be named after its agent's subject, as `fake_news.py` is, so only these words may stand beside that. */
const PLAIN_WORDS = /a2a|agents?|cards?|data|\.\w+$|[\W_]/g;

function writtenValue({ record }: Candidate, field: string): Evaluated | undefined {
  const entry = entryFor(record, field);
  return entry && asWritten(entry.value);
}

function writtenText(candidate: Candidate, field: string): string | undefined {
  const value = writtenValue(candidate, field);
  return value?.kind === "scalar" && typeof value.value === "string" ? value.value : undefined;
}

const isSent = ({ record }: Candidate): boolean => record.uses.handedTo("sends", "serves").length > 0;

/** `agent` for `agent.url`, `agent["url"]`, `agent.get("url")` and `agent.getUrl()`, where the entry's key is `url` too. */
function copiedFrom({ key, node: item }: Entry): string | undefined {
  let node: Node | undefined = item && withoutCasts(valueNodeOf(item));
  if (node?.kind === "choice") node = node.options[0];
  const [argument] = node?.kind === "call" ? node.items : [];
  const member = node?.kind === "call" ? node.callee : node;
  if (member?.kind !== "member") return undefined;
  const name = argument?.kind === "literal" ? String(argument.value) : keyOf(member)?.replace(/^get/i, "");
  // A method's receiver may have any name, so its class says what it is.
  const receiver = member.object.kind === "name" ? member.object.variable?.selfOf : undefined;
  const owner = receiver && !/card/i.test(receiver.name) ? "self" : codeAt(member.object);
  return fold(name ?? "") === fold(key) ? owner : undefined;
}

/** It copies its fields from another object, such as a fetched card. A real card may copy them from settings. */
function isConverter({ record }: Candidate): boolean {
  const unknown = record.entries.filter(({ value }) => value.kind === "unknown");
  const owners = unknown.flatMap((entry) => copiedFrom(entry) ?? []).filter((owner) => !SETTINGS.test(owner));
  return owners.length > FEWEST_FIELDS || owners.filter((owner) => /card/i.test(owner)).length > 1;
}

function isClientStub(candidate: Candidate): boolean {
  const { record, fields } = candidate;
  const isAddressOnly =
    !record.isOpen && record.positional.length === 0 && fields.every((field) => STUB_FIELDS.includes(field));
  return isAddressOnly || (record.uses.handedTo("consumes").length > 0 && !isSent(candidate));
}

/** Sample data: it is named so, or goes into a user interface. */
function isMock(candidate: Candidate): boolean {
  const { node } = candidate.record;
  const fileName = basename(node.file.path ?? "").toLowerCase();
  const holder = (holderNameOf(node) ?? "").replace(/(?<=[a-z\d])(?=[A-Z])/g, "_").toLowerCase();
  const isNamedSo = MOCK_WORD.test(holder) || MOCK_WORD.test(fileName.replace(PLAIN_WORDS, ""));
  return !isSent(candidate) && (isNamedSo || candidate.isShown === true);
}

/** It describes an agent to the program that holds it: it has no address, is read, and never leaves. */
function isInProcess(candidate: Candidate): boolean {
  const { record, fields } = candidate;
  const url = writtenText(candidate, "url");
  const hasAddress =
    fields.includes("supportedInterfaces") ||
    (fields.includes("url") && !/^(?:local|internal|inproc|memory)\w*:\/\//.test(url ?? ""));
  const { reads, handovers, copies, isPartial } = record.uses;
  return (
    !hasAddress &&
    !record.isOpen &&
    !isPartial &&
    reads.length > 0 &&
    copies.length === 0 &&
    handovers.every(({ to }) => to === "logs")
  );
}

const isLogLine = ({ record: { node, uses } }: Candidate): boolean =>
  node.parent?.kind !== "bind" && uses.handovers.length > 0 && uses.handovers.every(({ to }) => to === "logs");

/** The source of a project generator, whose `{{ url }}` is filled in before it runs. */
const isTemplate = ({ record: { node } }: Candidate): boolean =>
  /template|scaffold|skeleton/i.test(node.file.path ?? "") &&
  descendantsOf([node]).some((part) => part.kind === "literal" && /\{\{.{1,100}\}\}/.test(String(part.value)));

function statesValue(value: Evaluated): boolean {
  if (value.kind === "list") return value.items.some((item) => item.value.kind !== "unknown");
  return value.kind === "record" ? value.entries.length > 0 : value.kind === "scalar" || value.pieces !== undefined;
}

/** A schema has a record for each field, a table of keys has only text, and a form starts with an empty name. */
function hasValuesOfCard(candidate: Candidate): boolean {
  const kindOf = (field: string) => writtenValue(candidate, field)?.kind;
  const isTable = kindOf("skills") === "scalar" && kindOf("defaultInputModes") !== "list";
  if (isTable || kindOf("name") === "record" || writtenText(candidate, "name") === "") return false;
  return candidate.record.entries.some(({ value }) => statesValue(asWritten(value)));
}

function hasKeysOfCard({ record, type, fields }: Candidate): boolean {
  const name = type?.name ?? holderNameOf(record.node) ?? "";
  if (type?.path !== undefined && !type.class && name !== "AgentCard") return false;
  if (isCardName(name) && fields.length >= FEWEST_FIELDS_BY_NAME && fields.includes("name")) return true;
  if (!hasCardKeys(fields)) return false;
  // `skills` and `capabilities` alone also describe an agent's settings, and the request that saves them.
  if (/card/i.test(name) || hasCardKeys(fields.filter((field) => field !== "skills"))) return true;
  return !type && fields.some((field) => field === "url" || field === "version" || field === "protocolVersion");
}

export function isCard(candidate: Candidate): boolean {
  const { record, type, isOfSdk, isServed, fields } = candidate;
  // In `AgentCard(url="…", **load())`, the splat brings the other fields.
  const hasFields =
    fields.length + record.positional.length >= FEWEST_FIELDS ||
    (isOfSdk && record.isOpen && record.entries.some(({ value }) => statesValue(asWritten(value))));
  if (isTemplate(candidate)) return false;
  if (isServed) return hasFields || (!record.isOpen && !type?.hasConstructor && record.entries.length > 0);
  if (!hasFields || [isClientStub, isConverter, isMock].some((is) => is(candidate))) return false;
  return (
    isOfSdk ||
    (hasKeysOfCard(candidate) && hasValuesOfCard(candidate) && !isLogLine(candidate) && !isInProcess(candidate))
  );
}
