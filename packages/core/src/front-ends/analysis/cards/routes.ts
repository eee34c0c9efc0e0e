// The code that answers a request for the card: a handler of the well-known path, or the SDK's own.
import { CARD_ROUTE_FILE } from "../../card-shape.ts";
import type { Module } from "../../tree/module.ts";
import { descendantsOf, enclosing, isKind, keyOf } from "../../tree/navigate.ts";
import type { CallNode, FunctionNode, Node } from "../../tree/nodes.ts";
import type { Program } from "../program.ts";
import { RESULT, type Handover } from "../uses/uses.ts";
import { valueNodeOf } from "../values/evaluated.ts";

/** A route's path or pattern. A client's URL has more before it. */
const CARD_PATH = /^(?:GET )?(?:\/[^ ]*)?\/?\.well-known\/agent(?:-card)?\.json$/;
const MAY_NAME_PATH = /well.?known|card.?(?:path|url|route)/i;

function isCardPath(node: Node, { evaluate }: Pick<Program, "evaluate">): boolean {
  if (node.kind === "list") return node.items.some((item) => isCardPath(item, { evaluate }));
  const mayBePath = isKind(node, "literal", "template", "name", "member");
  const value = mayBePath && MAY_NAME_PATH.test(node.file.text.slice(...node.range)) ? evaluate(node) : undefined;
  if (value?.kind === "scalar") return CARD_PATH.test(String(value.value));
  return false;
}

const isRoute = (node: Node | undefined, program: Program): node is CallNode =>
  node?.kind === "call" && node.items.some((item) => isCardPath(valueNodeOf(item), program));

function isHandler(node: FunctionNode, program: Program): boolean {
  if (node.decorators.some((decorator) => isRoute(decorator, program))) return true;
  if (CARD_ROUTE_FILE.test(node.file.path ?? "") && !enclosing(node, "function")) return true;
  return program.flow
    .usesOf(node)
    .handovers.some(({ node: call, path }) => path.length === 0 && isRoute(call, program));
}

/** Whether a call or a `return` runs when the card is asked for. */
function answersCardRequest(node: Node, program: Program): boolean {
  if (isRoute(node, program)) return true;
  for (let outer = enclosing(node, "block", "function"); outer; outer = enclosing(outer, "block", "function")) {
    if (outer.kind === "function") return isHandler(outer, program);
    // `if request.path == "/.well-known/agent-card.json":`
    if (outer.condition && descendantsOf([outer.condition]).some((part) => isCardPath(part, program))) return true;
  }
  return false;
}

/** Whether it publishes the value that is handed over, and not something that merely holds it. */
export function isServing({ to, node, path }: Handover, program: Program): boolean {
  const isWhole = path.every((step) => step === RESULT || (to === "serves" && step.includes("card")));
  return isWhole && (to === "serves" || (to === "sends" && answersCardRequest(node, program)));
}

export interface Served {
  node: Node;
  /** Set where the SDK serves it, and no route of the project's own. */
  isBySdk: boolean;
}

function servedBy(call: CallNode, program: Program): Served[] {
  const callee = program.flow.calleeOf(call);
  if (callee.kind !== "library") return [];
  const { effect, keyword } = callee.row;
  if (effect === "sends") {
    const body = call.items.find((item) => item.kind !== "entry" || /^(?:content|data|body)$/.test(keyOf(item) ?? ""));
    return body && answersCardRequest(call, program) ? [{ node: valueNodeOf(body), isBySdk: false }] : [];
  }
  if (effect !== "serves") return [];
  const named = call.items.filter((item) => item.kind === "entry" && keyword?.test(keyOf(item) ?? ""));
  const subject = callee.subject?.parent === call && named.length === 0 ? [callee.subject] : [];
  return [...subject, ...named].map((item) => ({ node: valueNodeOf(item), isBySdk: true }));
}

/** The expressions of a file that it serves as the card. */
export function servedIn(module: Module, program: Program): Served[] {
  const { path = "", text } = module.file;
  const hasRoute = MAY_NAME_PATH.test(text) || CARD_ROUTE_FILE.test(path);
  const calls = module.nodesOf("call").filter((call) => hasRoute || /card/i.test(text.slice(...call.range)));
  const results = (hasRoute ? module.nodesOf("return") : []).filter(
    (node) => node.value.kind !== "call" || program.flow.calleeOf(node.value).kind !== "library",
  );
  return [
    ...calls.flatMap((call) => servedBy(call, program)),
    ...results.flatMap((node) => (answersCardRequest(node, program) ? { node: node.value, isBySdk: false } : [])),
  ];
}
