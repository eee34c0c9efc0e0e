// In 1.x a card's schemes have a `$case` form that only `AgentCard.toJSON` turns into the wire's. `agentCardHandler`
// sends what its provider gives as it is, and so does a route of the project's own. Clients then read empty schemes.
import type { Observation } from "../../../contract/front-end.ts";
import { spliceCode, type TextEdit } from "../../../edit/edits.ts";
import { isServing } from "../../analysis/cards/routes.ts";
import type { Program } from "../../analysis/program.ts";
import type { Handover } from "../../analysis/uses/uses.ts";
import { asWritten, entryFor, type EvaluatedRecord } from "../../analysis/values/evaluated.ts";
import type { ReadingContext } from "../../code/language.ts";
import { CodeText } from "../../code/printer/code-text.ts";
import type { CodeStyle } from "../../code/printer/literals.ts";
import { placeOf } from "../../tree/build.ts";
import { codeAt, isKind, keyOf, withoutCasts } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import { sdkNameOf } from "../library.ts";
import { isTypeScript } from "../lowering/parse.ts";
import { ImportEdits } from "./import-edits.ts";

const EXTENDED_CARD_ARGUMENT = 6;
const OLD_SERVER = "A2AExpressApp";

/** Code that sends a card to clients. */
interface Serving {
  /** The provider, or the body of the response. */
  node: Node;
  isProvider: boolean;
  /** Set where the same provider answers clients of v0.3, for which the SDK needs the `$case` form. */
  hasLegacyCompat?: boolean;
}

const sdkCalleeOf = (node: Node, { names }: Program): string | undefined =>
  node.kind === "call" ? sdkNameOf(names.pathOf(node.callee)) : undefined;

export function hasSchemes(card: EvaluatedRecord): boolean {
  const entry = entryFor(card, "securitySchemes");
  const schemes = entry && asWritten(entry.value);
  return schemes?.kind === "record" && schemes.entries.length > 0;
}

function providerOf(call: Node, program: Program): Serving {
  const [argument = call] = call.kind === "call" ? call.items : [];
  const options = program.evaluate(argument);
  const optionFor = (key: string) => (options.kind === "record" ? entryFor(options, key) : undefined);
  const [provider, compat] = [optionFor("agentCardProvider")?.node, optionFor("legacyCompat")?.value];
  const enabled = compat?.kind === "record" ? entryFor(compat, "enabled")?.value : compat;
  return {
    node: provider?.kind === "entry" ? provider.value : call,
    isProvider: true,
    hasLegacyCompat: enabled && (enabled.kind !== "scalar" || Boolean(enabled.value)),
  };
}

/** The `DefaultRequestHandler`s whose public card a value is. The extended card goes out converted. */
function handlersOf(origin: Node, program: Program): Node[] {
  const isOrigin = (argument: Node | undefined) => argument && program.evaluate(argument).node === origin;
  return program.flow
    .usesOf(origin)
    .handedTo("serves")
    .flatMap(({ node, path }) => {
      if (node.kind !== "call" || path.length > 0 || sdkCalleeOf(node, program) !== "DefaultRequestHandler") return [];
      return isOrigin(node.items[EXTENDED_CARD_ARGUMENT]) && !isOrigin(node.items[0]) ? [] : node;
    });
}

/** The calls of `getAgentCard()` that give a card back. */
export const gettersOf = (origin: Node, program: Program): Node[] =>
  handlersOf(origin, program)
    .flatMap((handler) => program.flow.usesOf(handler).reads)
    .flatMap(({ node }) => (node.kind === "member" && keyOf(node) === "getAgentCard" ? (node.parent ?? []) : []));

function servingAt(handover: Handover, program: Program): Serving | undefined {
  const { to, node, path } = handover;
  const callee = sdkCalleeOf(node, program);
  if (callee === "agentCardHandler") return providerOf(node, program);
  if (to !== "sends" || callee !== undefined || !isServing(handover, program)) return undefined;
  const body =
    node.kind === "return" ? node.value : node.kind === "call" && path.length === 0 ? node.items[0] : undefined;
  return { node: body ?? node, isProvider: false };
}

/** Where what an expression makes is sent as it is: by itself, or through a handler that provides it. */
export function servingsOf(origin: Node, program: Program): Serving[] {
  const servings = [origin, ...handlersOf(origin, program), ...gettersOf(origin, program)]
    .flatMap((each) => program.flow.usesOf(each).handovers)
    .flatMap((handover) => servingAt(handover, program) ?? []);
  return [...new Map(servings.map((serving) => [serving.node, serving])).values()];
}

/** Where a card is serialised otherwise than for its route or a log. The `$case` form would go out there. */
export function otherSendingOf({ uses }: EvaluatedRecord, program: Program): Node | undefined {
  const isLogged = (text: Node) =>
    program.flow
      .usesOf(text)
      .handedTo("logs")
      .some(({ node }) => node === text.parent && node.kind === "call");
  return uses.handedTo("sends").find((each) => !servingAt(each, program) && !isLogged(each.node))?.node;
}

/** The uses of the class that served a card in 0.x, in the files of a card and of its handlers. */
export function oldServersOf({ node }: EvaluatedRecord, program: Program): Node[] {
  const modules = new Set([node, ...handlersOf(node, program)].map((each) => program.graph.moduleOf(each)));
  return [...modules].flatMap(
    (module) => module.mentionsOf(OLD_SERVER).find((use) => sdkNameOf(program.names.pathOf(use)) === OLD_SERVER) ?? [],
  );
}

/** Where a card is converted, and then goes to a handler that cannot take it so. */
const legacyServingsOf = (origin: Node, program: Program): Serving[] =>
  [origin, ...gettersOf(origin, program)]
    .flatMap((each) => program.flow.usesOf(each).handedTo("sends"))
    .filter(({ node }) => sdkCalleeOf(node, program) === "AgentCard.toJSON")
    .flatMap(({ node }) => servingsOf(node, program))
    .filter(({ hasLegacyCompat }) => hasLegacyCompat);

/** An expression, and the code around it that gives the card. With `await`, that code is a new provider. */
type CardCode = [node: Node, before: string, after: string];

/** None where the provider may give another value too, or cannot be called in each request. */
function providedCardOf(node: Node, program: Program): CardCode | undefined {
  const { names, graph } = program;
  const isNamed = isKind(node, "name", "member");
  if (sdkNameOf(names.pathOf(node)) === "DefaultRequestHandler()")
    return isNamed ? [node, "await ", ".getAgentCard()"] : undefined;
  const definition = names.definitionOf(node);
  const provider = definition?.kind === "code" && definition.node.kind === "function" ? definition.node : undefined;
  const [result, other] = provider ? graph.moduleOf(provider).returnsOf(provider) : [];
  if (!result || other) return undefined;
  const { value } = result;
  const isCard = program.evaluate(value).kind === "record";
  if (!isCard && !sdkCalleeOf(withoutCasts(value), program)?.endsWith(".getAgentCard")) return undefined;
  if (provider !== node) return isNamed ? [node, "await ", "()"] : undefined;
  // What a call gives may be a promise.
  const source = names.definitionOf(value);
  const isPlain = source?.kind === "code" && source.node.kind === "record" && withoutCasts(value).kind !== "call";
  return isPlain ? [value, "", ""] : [node, "await (", ")()"];
}

/** The edits that convert the card where it is served. None where the linted file alone cannot do that. */
export function conversionOf(
  serving: Serving,
  imports: ImportEdits,
  { module: { file }, program }: ReadingContext,
): TextEdit[] | undefined {
  if (serving.node.file !== file || serving.hasLegacyCompat) return undefined;
  const body: CardCode | undefined =
    program.evaluate(serving.node).kind === "record" ? [serving.node, "", ""] : undefined;
  const code = serving.isProvider ? providedCardOf(serving.node, program) : body;
  const type = code && imports.cardName();
  if (!code || type === undefined) return undefined;

  const [node, before, after] = code;
  const [start, end] = node.range;
  const shorthandKey = node.parent?.kind === "entry" && node.parent.range[0] === start ? `${codeAt(node)}: ` : "";
  const cast = serving.isProvider && isTypeScript(file.path ?? "") ? ` as ${type}` : "";
  return [
    { range: [start, start], text: `${shorthandKey}${before === "" ? "" : "async () => "}${type}.toJSON(${before}` },
    { range: [end, end], text: `${after})${cast}` },
  ];
}

/** What is wrong with the way that a card of 1.x with schemes is served. */
export function observeServing(card: EvaluatedRecord, { quote }: CodeStyle, context: ReadingContext): Observation[] {
  const { module, program } = context;
  const unconverted = servingsOf(card.node, program).map((serving): Observation => {
    const imports = new ImportEdits(context, new CodeText(module.file), quote);
    const edits = conversionOf(serving, imports, context);
    const kind = serving.hasLegacyCompat ? "caseFormBesideLegacy" : "caseFormServed";
    return { kind, place: placeOf(serving.node), fix: edits && [...edits, ...imports.toEdits()].map(spliceCode) };
  });
  const converted = legacyServingsOf(card.node, program).map(({ node }): Observation => ({
    kind: "wireFormToLegacy",
    place: placeOf(node),
  }));
  return [...unconverted, ...converted];
}
