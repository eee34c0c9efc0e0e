import { indentAt } from "../../../edit/layout.ts";
import { DEFAULT_BINDING } from "../../../spec/bindings.ts";
import { fold } from "../../../text/words.ts";
import { CLASS_NAMES } from "../sdk/classes.ts";
import { insertAfter, insertAt, insertBefore, lineStartOf, wrapIn } from "../syntax/edits.ts";
import { childIn, codeOf, type SyntaxNode } from "../syntax/nodes.ts";
import {
  asWritten,
  entryFor,
  isNone,
  valueNodeOf,
  type Evaluated,
  type Item,
  type KeyedItem,
  type PythonObject,
} from "../values/evaluated.ts";
import { partOf, type MigrationDraft } from "./draft.ts";
import type { ObjectMigration } from "./objects.ts";

const MOVED_FIELDS = [
  "url",
  "preferredTransport",
  "protocolVersion",
  "additionalInterfaces",
  "supportsAuthenticatedExtendedCard",
];
const INTERFACES = "supported_interfaces";

function identityOf(entry: KeyedItem | undefined, fallback?: string): unknown {
  const value = entry && asWritten(entry.value);
  if (!value || isNone(value)) return fallback;
  return value.kind === "scalar" ? value.value : `code ${codeOf(value.node)}`;
}

/** Moves the keywords that only the card of 0.x has: its endpoints, and the flag of the extended card. */
export class CardMigration {
  readonly #card: PythonObject;
  /** The entries that stay, in a new form. */
  readonly #rewritten: KeyedItem[] = [];

  constructor(
    private readonly draft: MigrationDraft,
    private readonly objects: ObjectMigration,
  ) {
    this.#card = draft.card;
  }

  run(): void {
    const { draft, objects } = this;
    const card = this.#card;
    const moved = card.entries.filter(({ key }) => MOVED_FIELDS.some((field) => fold(field) === fold(key)));
    const changed = MOVED_FIELDS.find((field) => card.later.sets(field));
    if (changed !== undefined) draft.block(`"${changed}" is set after the call`);
    const read = MOVED_FIELDS.find((field) => card.later.reads(field));
    if (read !== undefined) draft.block(`other code uses its "${read}"`);
    if (new Set(moved.map(({ key }) => fold(key))).size < moved.length)
      draft.block("a keyword is given in two spellings");

    if (objects.isPlainOrOfSdk(card, "card") && moved.every(({ node }) => node?.type === "keyword_argument")) {
      this.#endpoints();
      this.#extendedCardFlag();
    } else draft.block("its keywords are not written out in the call");
    objects.object(
      card,
      "card",
      this.#rewritten,
      moved.filter((entry) => !this.#rewritten.includes(entry)),
    );
  }

  /** An entry that sets something, and the expression that it has in the call. */
  #given(
    field: string,
  ): { entry: KeyedItem; value: Evaluated; keyword: SyntaxNode; expression: SyntaxNode } | undefined {
    const entry = entryFor(this.#card, field);
    const value = entry && partOf(this.#card, entry.value);
    if (!entry?.node || !value || isNone(value)) return undefined;
    return { entry, value, keyword: entry.node, expression: valueNodeOf(entry.node) };
  }

  #version(object: PythonObject): string {
    return this.draft.entryText(object, "protocol_version", this.draft.quoted("1.0"));
  }

  #endpoints(): void {
    const { draft } = this;
    const [url, transport, others] = ["url", "preferredTransport", "additionalInterfaces"].map((field) =>
      this.#given(field),
    );
    if (!url) {
      draft.block(`"url" has no value`);
      return;
    }
    const list = others?.value;
    if (list && (list.kind !== "list" || list.isOpen))
      draft.block(`"additional_interfaces" is not written out, so its form is unknown`);
    const items = list?.kind === "list" ? list.items : [];
    const isMain = ({ value }: Item): boolean =>
      value.kind === "object" &&
      identityOf(entryFor(value, "url")) === identityOf(url.entry) &&
      identityOf(entryFor(value, "transport")) === identityOf(transport?.entry, DEFAULT_BINDING);
    const [first] = items;
    const isListedFirst = first !== undefined && isMain(first);
    const mainInterface = (): [before: string, after: string] => {
      if (transport) draft.replaceEnums(transport.value);
      const binding = transport ? draft.take(transport.expression) : draft.quoted(DEFAULT_BINDING);
      const after = `, protocol_binding=${binding}, ${this.#version(this.#card)})`;
      return [`${draft.classAt(url.keyword, CLASS_NAMES.interface)}(`, after];
    };

    if (!others || !list || !first) {
      this.#replaceUrl(url.keyword, ...mainInterface());
      this.#rewritten.push(url.entry);
      return;
    }
    // v0.3 asks to repeat the main interface in the list. In v1.0 it stands once, and first.
    const repeats = items.slice(1).filter(isMain);
    draft.visited.add(list.node);
    draft.remove(
      list,
      `"${others.entry.key}"`,
      repeats.map(({ node }) => node),
    );
    for (const item of items.filter((each) => !repeats.includes(each))) this.#interface(partOf(list, item.value));
    draft.rename(this.#card, others.entry, INTERFACES);
    this.#rewritten.push(others.entry);
    if (isListedFirst) return;

    const main = mainInterface().join(codeOf(url.keyword));
    const isInline =
      list.node === others.expression && list.node.type === "list" && first.node === list.node.children[0];
    const inlineFirst = isInline ? first.node : undefined;
    draft.change(
      this.#card,
      `"url"`,
      inlineFirst ? [insertBefore(inlineFirst, main)] : wrapIn(others.expression, `[${main}, *`, "]"),
    );
  }

  /** `url=…` stays where it is, with its comments, and the list is built around it. */
  #replaceUrl(keyword: SyntaxNode, before: string, after: string): void {
    const { text } = keyword.file;
    const lineStart = lineStartOf(keyword);
    const callLine = text.slice(0, this.#card.node.range[0]).search(/[^\r\n]*$/);
    const callIndent = /^[ \t]*/.exec(text.slice(callLine, keyword.range[0]))?.[0] ?? "";
    const step = indentAt(text, keyword.range[0])?.slice(callIndent.length) ?? "";
    const [opening, closing] =
      lineStart === undefined ? ["[", "]"] : [`[${lineStart}${step.length > 8 ? "    " : step}`, `,${lineStart}]`];
    this.draft.change(this.#card, `"url"`, wrapIn(keyword, `${INTERFACES}=${opening}${before}`, after + closing));
  }

  #interface(value: Evaluated): void {
    const { draft, objects } = this;
    if (!objects.isPlainOrOfSdk(value, "interface")) {
      draft.block(`an entry of "additional_interfaces" is not written out, so its form is unknown`);
      return;
    }
    objects.object(value, "interface");
    if (entryFor(value, "protocolVersion")) return;
    this.#append(value, "an interface", this.#version(value));
  }

  #append(object: PythonObject, what: string, text: string): void {
    const brackets = childIn(object.node, "arguments") ?? object.node;
    const last = brackets.children.at(-1);
    if (last && this.draft.dropped.includes(last.range)) this.draft.block(`${what} ends in a keyword that 1.x lacks`);
    this.draft.change(object, what, last ? insertAfter(last, [text]) : [insertAt(brackets.range[0] + 1, text)]);
  }

  #extendedCardFlag(): void {
    const { draft, objects } = this;
    const [flag, given] = ["supportsAuthenticatedExtendedCard", "capabilities"].map((field) => this.#given(field));
    if (!flag) return;
    const capabilities = given?.value;
    const isInline = capabilities?.node === given?.expression;
    const isOwn = capabilities?.hops.every(({ variable }) => variable.references.length === 1) ?? false;
    const literal =
      flag.value.kind === "scalar" && typeof flag.value.value === "boolean" ? flag.value.value : undefined;
    const canMove =
      capabilities?.kind === "object" &&
      capabilities.node.file === flag.keyword.file &&
      isOwn &&
      (isInline || literal !== undefined);
    if (
      !given ||
      !canMove ||
      !objects.isPlainOrOfSdk(capabilities, "capabilities") ||
      entryFor(capabilities, "extendedAgentCard")
    ) {
      // Unset means the same as False.
      if (literal !== false)
        draft.block(`"${flag.entry.key}" cannot be moved into capabilities that are not this card's alone`);
      return;
    }

    const expression = isInline ? codeOf(flag.expression) : literal ? "True" : "False";
    const text = draft.entryText(capabilities, "extended_agent_card", expression);
    const history = entryFor(capabilities, "stateTransitionHistory");
    objects.object(capabilities, "capabilities", [history]);
    this.#rewritten.push(given.entry);
    if (history?.node) {
      draft.drop(history.node, `"${history.key}"`);
      draft.change(capabilities, `"capabilities"`, [{ range: history.node.range, text }]);
    } else if (history) draft.block(`"${history.key}" is not written out in its call`);
    else this.#append(capabilities, `"capabilities"`, text);
  }
}
