import { fold } from "../../text/words.ts";
import { hasCardKeys } from "../card-shape.ts";
import { fieldFor } from "../code/own-type.ts";
import { CLASS_NAMES, sdkClassOf } from "./sdk/classes.ts";
import { argumentsOf, childIn, codeIn, codeOf, lastNameOf, type SyntaxNode } from "./syntax/nodes.ts";
import { readString } from "./syntax/strings.ts";
import { LOGGING_METHODS } from "./values/callees.ts";
import { asWritten, entryFor, unknownAt, type KeyedItem, type PythonObject } from "./values/evaluated.ts";
import type { PythonEvaluator } from "./values/evaluator.ts";

export interface PythonCard {
  object: PythonObject;
  /** `own` is a class that is not the SDK's, or a dict that such a class reads. */
  form: "sdk" | "own" | "dict";
  name: string | undefined;
}

/** A client that knows where an agent is makes a stub of these, and serves it to nobody. */
const STUB_FIELDS = ["url", "supportedInterfaces", "capabilities"];
const FEWEST_FIELDS = 3;
/** Its `AgentCard` is another thing of the same name, which fills in most fields by itself. */
const UNRELATED_PACKAGE = "python_a2a.";
const SETTINGS = /conf|cfg|setting|option|args|^self$/i;
const LONGEST_ACCESS = 100;

const keysOf = ({ entries }: PythonObject): string[] => entries.map(({ key }) => key);
const countFields = (keys: string[]): number => keys.filter((key) => fieldFor(key, "card") !== undefined).length;

function writtenKeys(node: SyntaxNode): string[] {
  return (node.type === "call" ? argumentsOf(node) : node.children).flatMap(({ type, children: [key] }) => {
    if (type === "keyword_argument" && key) return codeOf(key);
    return (type === "pair" && key ? readString(key) : undefined) ?? [];
  });
}

/** A quick test, which spares the reader from following every call and dict of a file. */
function isWorthEvaluating(node: SyntaxNode, { names }: PythonEvaluator): boolean {
  const hasFields = countFields(writtenKeys(node)) >= FEWEST_FIELDS;
  if (node.type === "dictionary") return hasFields || node.children.some(({ type }) => type === "dictionary_splat");
  const callee = childIn(node, "function");
  const nearestNames = [lastNameOf(callee), lastNameOf(childIn(callee, "object"))];
  if (!hasFields && !nearestNames.some((name) => name?.endsWith("Card"))) return false;
  return names.targetOf(callee)?.kind !== "function";
}

/** `agent` for `agent.url`, `agent["url"]` and `agent.get("url")`, where the entry's key is `url` too. */
function copiedFrom({ key, value }: KeyedItem): string | undefined {
  const code = codeOf(value.node).slice(0, LONGEST_ACCESS);
  const [, owner, name = ""] = /^([\w.]+?)(?:\.get\(["']|\[["']|\.)(\w+)(?:["']|$)/.exec(code) ?? [];
  return fold(name) === fold(key) ? owner : undefined;
}

/** A client's summary of a card that it fetched. A card may well take its fields from settings. */
function copiesAnotherCard({ entries }: PythonObject): boolean {
  const owners = entries.flatMap((entry) => copiedFrom(entry) ?? []).filter((owner) => !SETTINGS.test(owner));
  return owners.length > FEWEST_FIELDS || owners.filter((owner) => /card/i.test(owner)).length > 1;
}

/** A schema, a table of keys and the fields of a log line have a card's keys too. */
function isLookAlike(object: PythonObject): boolean {
  const kindOf = (field: string) => {
    const entry = entryFor(object, field);
    return entry && asWritten(entry.value).kind;
  };
  const { parent } = object.node;
  const argumentList = parent?.type === "keyword_argument" ? parent.parent : parent;
  return (
    kindOf("name") === "object" ||
    (kindOf("skills") === "scalar" && kindOf("defaultInputModes") !== "list") ||
    LOGGING_METHODS.has(lastNameOf(childIn(argumentList?.parent, "function")) ?? "") ||
    copiesAnotherCard(object)
  );
}

function formOf(object: PythonObject): PythonCard["form"] | undefined {
  const keys = keysOf(object);
  if (!object.class) {
    if (!hasCardKeys(keys) || isLookAlike(object)) return undefined;
    return object.later.isParsed ? "own" : "dict";
  }
  const { name, path } = object.class;
  if (sdkClassOf(object)) {
    const isStub = keys.every((key) => STUB_FIELDS.includes(fieldFor(key, "card") ?? ""));
    return name === CLASS_NAMES.card && !isStub ? "sdk" : undefined;
  }
  const isCardClass =
    path === undefined ? /card/i.test(name) : name === CLASS_NAMES.card && !path.startsWith(UNRELATED_PACKAGE);
  return isCardClass && hasCardKeys(keys) ? "own" : undefined;
}

/** The variable or function that holds a card. */
function nameOfHolder(node: SyntaxNode): string | undefined {
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (outer.type === "assignment") return lastNameOf(childIn(outer, "left"));
    if (outer.type === "function_definition") return codeIn(outer, "name");
  }
  return undefined;
}

/** Past the evaluator's limits a card is still a card, though nothing of it is known. */
function unreadObject(node: SyntaxNode, evaluator: PythonEvaluator): PythonObject {
  const later = evaluator.laterUseOf(node);
  return { ...unknownAt(node), kind: "object", entries: [], hasUnknownKeys: true, later, positional: [] };
}

/** The calls and dicts of the linted file that are cards, in order of position. */
export function findPythonCards(evaluator: PythonEvaluator): PythonCard[] {
  const { linted } = evaluator.names.program;
  const sites = [...linted.nodesOf("call"), ...linted.nodesOf("dictionary")].sort((a, b) => a.range[0] - b.range[0]);
  const cards = sites.flatMap((node): PythonCard[] => {
    if (!isWorthEvaluating(node, evaluator)) return [];
    const object = evaluator.evaluate(node);
    if (object.kind === "object" && object.node.file === linted.file) {
      const form = formOf(object);
      return form ? [{ object: { ...object, hops: [] }, form, name: nameOfHolder(node) }] : [];
    }
    const isUnread = evaluator.isExhausted && hasCardKeys(writtenKeys(node));
    return isUnread ? [{ object: unreadObject(node, evaluator), form: "own", name: nameOfHolder(node) }] : [];
  });

  // The dict of `AgentCard(**data)` is checked as that call.
  const keywords = new Set(
    cards.flatMap(({ object }) => (object.class ? object.entries.map(({ keyNode }) => keyNode) : [])),
  );
  return cards.filter(({ object }) => object.class ?? !object.entries.some(({ keyNode }) => keywords.has(keyNode)));
}

/** For a file that does not parse: the words before `=`, and the strings before `:`, are taken for keys. */
export function mentionsCardKeys(text: string): boolean {
  return hasCardKeys([...text.matchAll(/\b(\w+)(?:["'][ \t]*:|[ \t]*=)/g)].map(([, key = ""]) => key));
}
