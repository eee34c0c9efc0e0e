// What the reader knows about code outside the repository.

/** `import { A } from "p"` and then `A.b` is `{ source: "p", names: ["A", "b"] }`. A global has no source. */
export interface External {
  kind: "external";
  source: string | undefined;
  names: readonly string[];
}

/** Deno names it `npm:@a2a-js/sdk@^0.3`. */
export const isSdk = (source: string | undefined): boolean => /^(?:npm:)?@a2a-js\/sdk(?:$|[/@])/.test(source ?? "");

export const globalName = ({ source, names }: External): string | undefined =>
  source === undefined ? names.join(".") : undefined;

const SDK_CONSTANTS = new Map([
  ["A2A_PROTOCOL_VERSION", "1.0"],
  ["A2A_LEGACY_PROTOCOL_VERSION", "0.3"],
]);

export const constantOf = ({ source, names }: External): string | undefined =>
  isSdk(source) ? SDK_CONSTANTS.get(names.join(".")) : undefined;

/** The builtins that return their first argument. */
export const returnsArgument = (callee: External): boolean =>
  /^(?:Object\.(?:freeze|seal)|Promise\.resolve)$/.test(globalName(callee) ?? "");

const SERVING_METHODS = /^(?:send|end|write|stringify|(?:send|write|reply)?json(?:p|Sync|Response)?)$/i;
const LOGGING_METHODS = /^(?:log|trace|debug|info|warn|error|dir|table)$/;
const READING_GLOBALS = /^(?:String|Boolean|Set|Array\.isArray|Object\.(?:keys|hasOwn))$/;
const READING_PACKAGES = /^(?:node:.*|util|assert|canonicalize|json-canonicalize|debug)$/;
const WEB_FRAMEWORKS = /^(?:npm:|jsr:)?@?(?:express|fastify|hono|koa|next|h3|elysia|hapi|remix-run|sveltejs)(?:$|[/@])/;

/** Copies and forks of the SDK keep these names, and a workspace may pass them on under a source that leads nowhere. */
export const isSdkHandler = (name: string | undefined): boolean =>
  name === "DefaultRequestHandler" || name === "agentCardHandler";

/** A client is given the card of another agent. */
export const isSdkClient = ({ source = "" }: External): boolean => isSdk(source) && /\/client(?:$|\/)/.test(source);

/** What a function outside the repository does with its argument, where that is known to change nothing. */
export function readingBy(callee: External | undefined, name = ""): "serves" | "logs" | "reads" | undefined {
  if (SERVING_METHODS.test(name) || WEB_FRAMEWORKS.test(callee?.source ?? "")) return "serves";
  if (LOGGING_METHODS.test(name)) return "logs";
  if (!callee) return undefined;
  return READING_GLOBALS.test(globalName(callee) ?? "") || READING_PACKAGES.test(callee.source ?? "")
    ? "reads"
    : undefined;
}
