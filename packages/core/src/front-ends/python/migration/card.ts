// Moves the keywords that only the card of 0.x has: its endpoints, and the flag of the extended card.
import { indentAt } from "../../../edit/layout.ts";
import { DEFAULT_BINDING } from "../../../spec/bindings.ts";
import { hasDirectiveOnLine } from "../../../contract/directives.ts";
import { fold } from "../../../text/words.ts";
import {
  asWritten,
  entryFor,
  isNothing,
  valueNodeOf,
  type Entry,
  type Evaluated,
  type EvaluatedList,
  type Item,
} from "../../analysis/values/evaluated.ts";
import { Obstacle } from "../../code/obstacle.ts";
import { codeAt, isInside, isKind } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import { CLASS_NAMES } from "../sdk/classes.ts";
import { mayBeNothing } from "../../analysis/values/parts.ts";
import { insertAt, wrap, type MigrationDraft } from "./draft.ts";
import type { ObjectMigration } from "./objects.ts";

const FLAG = "supportsAuthenticatedExtendedCard";
const MOVED_FIELDS = ["url", "preferredTransport", "protocolVersion", "additionalInterfaces", FLAG].map(fold);
const INTERFACES = "supported_interfaces";

/** An entry that sets something, with its keyword argument and the expression in that. */
interface Given {
  entry: Entry;
  value: Evaluated;
  keyword: Node;
  expression: Node;
}

/** Two values with the same identity are the same at run time. */
function identityOf(owner: Evaluated, field: string, fallback?: string): unknown {
  const value = owner.kind === "record" ? entryFor(owner, field)?.value : undefined;
  if (!value || isNothing(value)) return fallback;
  return value.kind === "scalar" ? value.value : `code ${codeAt(value.node)}`;
}

export class CardMigration {
  /** The entries that stay, in a new form. */
  readonly #handled: Entry[] = [];

  /** A card that `isDual` lists each endpoint for 0.3 as well. */
  constructor(
    private readonly draft: MigrationDraft,
    private readonly objects: ObjectMigration,
    private readonly isDual: boolean,
  ) {}

  run(): void {
    const { card } = this.draft;
    if (card.type?.class || card.entries.every(({ node }) => node?.parent !== card.node)) {
      throw new Obstacle("migrationClass", CLASS_NAMES.card);
    }
    this.#endpoints();
    this.#extendedCardFlag();
    const removed = this.objects
      .argumentsOf(card)
      .filter(({ key }) => MOVED_FIELDS.includes(fold(key)) && !this.#handled.some((entry) => entry.key === key));
    this.objects.object(card, "card", CLASS_NAMES.card, { handled: this.#handled, removed });
  }

  #given(field: string): Given | undefined {
    const { card, file } = this.draft;
    const [entry, other] = this.objects.argumentsOf(card).filter(({ key }) => fold(key) === fold(field));
    if (other) throw new Obstacle("migrationField", other.key);
    if (!entry || (entry.node && codeAt(valueNodeOf(entry.node)) === "None")) return undefined;
    if (entry.node?.parent !== card.node) throw new Obstacle("migrationUnwritten", entry.key);
    if (MOVED_FIELDS.includes(fold(field))) this.draft.dependent ??= file.wire.dependents.ofKey(card, entry.key);
    return { entry, value: asWritten(entry.value), keyword: entry.node, expression: valueNodeOf(entry.node) };
  }

  /** The code of a value that leaves its line. */
  #move({ entry, keyword, expression }: Given): string {
    if (hasDirectiveOnLine(keyword)) throw new Obstacle("migrationComment", entry.key);
    return this.draft.codeOf(expression);
  }

  #binding(): string {
    const fallback = this.draft.quoted(DEFAULT_BINDING);
    const transport = this.#given("preferredTransport");
    if (!transport) return fallback;
    const { entry, value, expression } = transport;
    this.draft.replaceEnums(value, entry.key, expression);
    const code = this.#move(transport);
    if (!mayBeNothing(value)) return code;
    return `${isKind(expression, "choice", "opaque") ? `(${code})` : code} or ${fallback}`;
  }

  /** The code before and after the URL of an interface. */
  #around(binding: string, version: string): [string, string] {
    const { draft } = this;
    const after = `, protocol_binding=${binding}, protocol_version=${draft.quoted(version)})`;
    return [`${draft.classAt(draft.card.node, CLASS_NAMES.interface)}(`, after];
  }

  #endpoints(): void {
    const url = this.#given("url");
    if (!url) throw new Obstacle("migrationUnwritten", "url");
    const others = this.#given("additionalInterfaces");
    const list = others && !isNothing(others.value) ? others.value : undefined;
    if (others && list && (list.kind !== "list" || list.isOpen))
      throw new Obstacle("migrationUnwritten", others.entry.key);
    const twins = this.isDual ? [this.#around(this.#binding(), "0.3").join(`url=${this.#move(url)}`)] : [];
    if (others && list?.kind === "list" && list.items.length > 0) this.#extendList(url, others, list, twins);
    else this.#wrapUrl(url, twins);
  }

  /** `url=…` stays where it is, with its comments, and the list is built around it. */
  #wrapUrl({ entry, keyword }: Given, twins: string[]): void {
    const { code, indentUnit } = this.draft.file;
    const indent = hasDirectiveOnLine(keyword) ? undefined : indentAt(code.text, keyword.range[0]);
    const line = indent === undefined ? "" : code.lineEnd + indent;
    const itemStart = line && line + indentUnit;
    const [before, after] = this.#around(this.#binding(), "1.0");
    const rest = twins.map((twin) => `,${itemStart || " "}${twin}`).join("");
    this.draft.edits.push(
      ...wrap(keyword, `${INTERFACES}=[${itemStart}${before}`, `${after}${rest}${line && ","}${line}]`),
    );
    this.#handled.push(entry);
  }

  /** v0.3 asks to repeat the main interface in the list. In v1.0 it stands once, and first. */
  #extendList(url: Given, others: Given, list: EvaluatedList, twins: string[]): void {
    const { draft, objects } = this;
    const { key } = others.entry;
    const isMain = ({ value }: Item) =>
      identityOf(value, "url") === identityOf(draft.card, "url") &&
      identityOf(value, "transport", DEFAULT_BINDING) === identityOf(draft.card, "preferredTransport", DEFAULT_BINDING);
    const repeats = list.items.slice(1).filter(isMain);
    for (const item of list.items.filter((each) => !repeats.includes(each))) {
      const added = [draft.entryText(item.value.node, "protocol_version", draft.quoted("1.0"))];
      objects.object(item.value, "interface", key, { added });
      if (this.isDual && !isMain(item)) twins.push(this.#twinOf(item.value, key));
    }
    const isInline = list.node === others.expression && list.node.kind === "list" && list.node.brackets !== undefined;
    draft.reshape(list);
    draft.changeEntries(
      list.node,
      key,
      repeats.map(({ node }) => node),
      isInline ? twins : [],
    );
    objects.rename(others.entry, INTERFACES);
    this.#handled.push(others.entry);

    const isListedFirst = list.items.slice(0, 1).some(isMain);
    const main = isListedFirst ? [] : [this.#around(this.#binding(), "1.0").join(`url=${this.#move(url)}`)];
    if (isInline) draft.edits.push(...main.map((text) => this.#prepend(list.node, text)));
    else if (main.length + twins.length > 0) {
      draft.edits.push(...wrap(others.expression, `[${[...main, "*"].join(", ")}`, `${["", ...twins].join(", ")}]`));
    }
  }

  /** Above any comment on the first item. */
  #prepend({ range: [open] }: Node, text: string) {
    const { code } = this.draft.file;
    const endOfLine = code.endOfLine(open + 1);
    if (endOfLine === undefined) return insertAt(open + 1, `${text}, `);
    return insertAt(endOfLine, `${code.lineEnd}${indentAt(code.text, code.next(open + 1)) ?? ""}${text},`);
  }

  /** The same endpoint for 0.3. Outside the card's call, a name may mean something else. */
  #twinOf(endpoint: Evaluated, key: string): string {
    const [url = "", binding = ""] = ["url", "transport"].map((field) => {
      const { node, value } = (endpoint.kind === "record" ? entryFor(endpoint, field) : undefined) ?? {};
      if (node && hasDirectiveOnLine(node)) throw new Obstacle("migrationComment", key);
      if (node && isInside(node, this.draft.card.node)) return this.draft.codeOf(valueNodeOf(node));
      if (value?.kind !== "scalar") throw new Obstacle("migrationUnwritten", key);
      return this.draft.quoted(String(value.value));
    });
    return this.#around(binding, "0.3").join(`url=${url}`);
  }

  /** Whether it is written in place, or in a variable that no other code passes on. */
  #isOwn({ value, expression }: Given): boolean {
    const { parent } = value.node;
    if (parent?.kind !== "bind") return value.node === expression;
    const { nodes } = this.draft.file.program.flow.importers.referencesTo(parent.variable);
    return nodes.every((node) => node === expression || node.parent?.kind === "member");
  }

  #extendedCardFlag(): void {
    const flag = this.#given(FLAG);
    if (!flag) return;
    this.draft.refuseText(flag.value, flag.entry.key);
    const given = this.#given("capabilities");
    const isInline = given && given.value.node === given.expression;
    // Elsewhere its expression may mean something else, and only a constant is sure to stay what it is.
    const { value, expression } = flag;
    const isConstant = value.node === expression || isKind(value.node.parent, "bind", "field", "return");
    const constant = value.kind === "scalar" && isConstant ? codeAt(value.node) : undefined;
    const code = isInline ? this.#move(flag) : constant;
    if (given?.value.kind !== "record" || code === undefined || !this.#isOwn(given)) {
      // Unset means the same as False.
      if (constant === "False" || constant === "None") return;
      throw new Obstacle("migrationFlag", flag.entry.key);
    }
    const added = [this.draft.entryText(given.value.node, "extended_agent_card", code)];
    this.objects.object(given.value, "capabilities", given.entry.key, { added });
  }
}
