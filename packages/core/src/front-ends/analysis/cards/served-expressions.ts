// The expressions that a file publishes as the card, through the SDK or through a route of its own.
import type { Module } from "../../tree/module.ts";
import { codeAt, descendantsOf, enclosing, importBehind, isKind, keyOf } from "../../tree/navigate.ts";
import type { CallNode, Node } from "../../tree/nodes.ts";
import type { Program } from "../program.ts";
import { valueNodeOf } from "../values/evaluated.ts";
import { cardRoutesIn } from "./routes.ts";

export interface Served {
  node: Node;
  /** What stands for it in the linted file: the expression itself, or the route of a handler in another file. */
  site: Node;
  /** Unset for what may be an error, a redirect or a middleware that lets the request pass. */
  isCertain: boolean;
}

/** What a handler returns or sends. */
function answersOf(handler: Node, program: Program): Node[] {
  return descendantsOf([handler]).flatMap((node) => {
    if (node.kind === "return")
      return enclosing(node, "function") === handler || handler.kind === "block" ? node.value : [];
    const callee = node.kind === "call" && node.parent?.kind !== "return" ? program.flow.calleeOf(node) : undefined;
    const isSent =
      callee?.kind === "library" && callee.row.effect === "sends" && !isKind(node.parent, "bind", "template");
    return isSent ? node : [];
  });
}

/** Whether only blocks without a condition, such as `try`, lie between a node and its handler. */
function isUnconditional(node: Node, handler: Node): boolean {
  const outer = enclosing(node, "block", "function");
  return outer === handler || (outer?.kind === "block" && !outer.condition && isUnconditional(outer, handler));
}

/** The arguments that a call of the SDK publishes. To spare parses, the repository's own names are not looked up. */
function publishedBy(call: CallNode, program: Program): Node[] {
  const source = importBehind(call.callee);
  const isOwn = source && (program.graph.resolve(source.specifier, call.file)?.length ?? 0) > 0;
  const callee =
    isOwn || (!source && call.callee.kind === "name" && call.callee.variable) ? undefined : program.flow.calleeOf(call);
  if (callee?.kind !== "library" || callee.row.effect !== "serves") return [];
  const named = call.items.filter((item) => item.kind === "entry" && callee.row.keyword?.test(keyOf(item) ?? ""));
  return named.length === 0 && callee.subject && !callee.row.builds ? [callee.subject] : named.map(valueNodeOf);
}

export function servedIn(module: Module, program: Program): Served[] {
  const bySdk = module
    .nodesOf("call")
    .flatMap((call) => (/card/i.test(codeAt(call)) ? publishedBy(call, program) : []));
  const byRoutes = cardRoutesIn(module, program).flatMap(({ handler, path }) => {
    const answers = answersOf(handler, program);
    // Where `try` and `catch` both answer, the first gives the card.
    const main = answers.find((node) => isUnconditional(node, handler));
    return answers.map((node) => ({
      node,
      site: node.file === module.file ? node : (path?.node ?? node),
      isCertain: handler.kind === "function" && (node === main || enclosing(node, "block", "function") === handler),
    }));
  });
  return [...bySdk.map((node) => ({ node, site: node, isCertain: true })), ...byRoutes];
}
