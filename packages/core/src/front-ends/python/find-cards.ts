import { hasCardKeys } from "../code/card-shape.ts";
import { fieldFor } from "../code/own-type.ts";
import { CLASS_NAMES, sdkClassOf } from "./sdk/classes.ts";
import { argumentsOf, childIn, codeIn, codeOf, lastNameOf, type SyntaxNode } from "./syntax/nodes.ts";
import { readString } from "./syntax/strings.ts";
import { READING_METHODS } from "./values/callees.ts";
import { asWritten, entryFor, unknownAt, type PythonObject } from "./values/evaluated.ts";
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
const LOOK_ALIKE = "python_a2a.";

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

/** `{"name": card.name, "skills": …}` tells of a card, as do a schema, a table of keys and the fields of a log line. */
function describesAnother(object: PythonObject): boolean {
  const entry = entryFor(object, "name");
  const name = entry && asWritten(entry.value);
  const values = object.entries.map(({ value }) => asWritten(value));
  const [skills, modes] = ["skills", "defaultInputModes"].map((field) => entryFor(object, field)?.value.kind);
  const call = object.node.parent?.type === "keyword_argument" ? object.node.parent.parent : object.node.parent;
  return (
    name?.kind === "object" ||
    (name?.kind === "unknown" &&
      /^(?:str\(|getattr\()?[\w.]*card(?:_data|_json|_dict)?[.[,]/i.test(codeOf(name.node))) ||
    values.every(({ kind }) => kind === "scalar") ||
    values.every(({ node }) => codeOf(node).includes("self.") && node.type !== "dictionary") ||
    (skills === "scalar" && modes === undefined) ||
    READING_METHODS.has(lastNameOf(childIn(call?.parent, "function")) ?? "")
  );
}

function formOf(object: PythonObject): PythonCard["form"] | undefined {
  const keys = keysOf(object);
  if (!object.class) {
    if (!hasCardKeys(keys) || describesAnother(object)) return undefined;
    return object.later.isParsed ? "own" : "dict";
  }
  const { name, path } = object.class;
  if (sdkClassOf(object)) {
    const isStub = keys.every((key) => STUB_FIELDS.includes(fieldFor(key, "card") ?? ""));
 return name === CLASS_NAMES.card && !isStub ? "sdk" : undefined;
  }
  const isCardClass =
    path === undefined ? /card/i.test(name) : name === CLASS_NAMES.card && !path.startsWith(LOOK_ALIKE);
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
