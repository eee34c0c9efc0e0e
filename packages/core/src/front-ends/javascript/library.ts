import type { SdkNames } from "../analysis/dialect.ts";
import type { LibraryRow } from "../analysis/library.ts";
import { codeAt, importBehind } from "../tree/navigate.ts";
import type { Node } from "../tree/nodes.ts";

export const SDK_PACKAGE = "@a2a-js/sdk";
/** Deno names it `npm:@a2a-js/sdk@^0.3`. */
const SDK = String.raw`^(?:npm:)?@a2a-js/sdk(?:@[^/]*?)?`;
export const inSdk = (rest: string): RegExp => new RegExp(SDK + rest);

const CONSTANTS = new Map([
  ["A2A_PROTOCOL_VERSION", "1.0"],
  ["A2A_LEGACY_PROTOCOL_VERSION", "0.3"],
  ["AGENT_CARD_PATH", ".well-known/agent-card.json"],
]);
const [EXPORT, CARD] = [inSdk(String.raw`(?:/[\w/]+)?\.(\w+)$`), inSdk(String.raw`\.AgentCard$`)];

const [PACKAGE, NAME] = [inSdk("$"), inSdk(String.raw`(?:/[\w/]+)?\.([A-Za-z].*)$`)];

export const isSdkPackage = (specifier: string): boolean => PACKAGE.test(specifier);

/** `AgentCard.toJSON` for the path `@a2a-js/sdk.AgentCard.toJSON`. */
export const sdkNameOf = (path = ""): string | undefined => NAME.exec(path)?.[1];

export const SCRIPT_SDK: SdkNames = {
  has: (path) => EXPORT.test(path),
  isCard: (path) => CARD.test(path),
  isDataClass: () => false,
  constant(path) {
    const value = CONSTANTS.get(EXPORT.exec(path)?.[1] ?? "");
    return value === undefined ? undefined : { value };
  },
};

const UI_PACKAGE = /^(?:p?react|vue|svelte|solid-js|zustand|pinia|jotai|@reduxjs|@angular)\b/;

/** JSX, a callback of a component, or a package for user interfaces, as in `useState(card)`. */
export function isUserInterface(receiver: Node): boolean {
  if (receiver.kind === "opaque") return codeAt(receiver).startsWith("<");
  const source = importBehind(receiver);
  return source ? UI_PACKAGE.test(source.specifier) : /\.[jt]sx$/.test(receiver.file.path ?? "");
}

function dedent(text: string): string {
  const indents = text.match(/(?<=\n)[ \t]+(?=\S)/g) ?? [];
  const width = indents.reduce((least, { length }) => Math.min(least, length), text.length);
  return text.replace(/(?<=\n)[ \t]+/g, (indent) => indent.slice(width)).trim();
}

export const SCRIPT_LIBRARY: readonly LibraryRow[] = [
  // Copies and forks of the SDK keep these names, and a workspace may pass them on under a source that leads nowhere.
  { function: /\b(?:DefaultRequestHandler|agentCardHandler)$/, effect: "serves" },
  { function: inSdk("/client"), effect: "consumes" },
  { function: inSdk(String.raw`\.AgentCard\.fromJSON$`), effect: "parses" },
  { function: inSdk(String.raw`\.AgentCard\.toJSON$`), effect: "sends" },
  { function: inSdk(String.raw`\b.*\.generateAgentCardSignature\(\)$`), effect: "copies" },
  // The SDK's other functions and classes change nothing that they are given.
  { function: inSdk(String.raw`[./][^(]*(?:\(\))?$`), effect: "tests" },

  { function: /^(?:Object\.(?:freeze|seal)|Promise\.resolve)$/, effect: "returns" },
  { method: /^then$/, effect: "returns" },
  { function: /^(?:structuredClone|Array\.from)$/, effect: "copies" },
  { function: /^JSON\.parse$/, effect: "decodes" },
  { method: /^concat$/, effect: "copies" },
  { function: /^Object\.assign$/, effect: "merges" },
  { function: /^Object\.(?:values|entries|fromEntries)$/, effect: "iterates" },
  { function: /^(?:Boolean|Array\.isArray)$/, effect: "tests" },
  { function: /^(?:Set|Number|Object\.(?:keys|hasOwn)|(?:node:)?assert\b.*)$/, effect: "reads" },
  { function: /^String$/, effect: (text) => text },
  { function: /^(?:dedent|ts-dedent(?:\.dedent)?|outdent)$/, effect: dedent },
  { method: /^trim$/, effect: (text) => text.trim() },
  { method: /^trimStart$/, effect: (text) => text.trimStart() },
  { method: /^trimEnd$/, effect: (text) => text.trimEnd() },
  { method: /^toLowerCase$/, effect: (text) => text.toLowerCase() },
  { method: /^toUpperCase$/, effect: (text) => text.toUpperCase() },
  { function: /^(?:URL|encodeURI|String\.raw)$/, method: /^(?:replace|replaceAll|toString)$/, effect: "formats" },
  { method: /^join$/, effect: "joins" },

  { function: /^(?:debug\(\)|(?:node:)?util\.inspect)$/, effect: "logs" },
  { method: /^(?:log|trace|debug|info|warn|error|dir|table)$/, effect: "logs" },
  {
    function:
      /^(?:Response|next\/server\.NextResponse|(?:json-)?canonicalize\b.*)$|(?:^|\.)(?:send|write|reply)?json(?:Response)?$/i,
    effect: "sends",
  },
  { method: /^(?:send|end|write|response|stringify|(?:send|write|reply)?json(?:p|Sync|Response)?)$/i, effect: "sends" },

  { method: /^(?:at|find|findLast|get|reduce)$/, effect: "picks" },
  {
    method: /^(?:entries|every|filter|findIndex|flat|flatMap|forEach|map|slice|some|toReversed|toSorted|values)$/,
    effect: "iterates",
  },
  { method: /^(?:push|add)$/, effect: "appends" },
  { method: /^set$/, effect: "puts" },
  { method: /^(?:pop|shift|unshift|splice|sort|reverse|fill|copyWithin)$/, effect: "rearranges" },
  { method: /^(?:includes|indexOf|has|startsWith|endsWith)$/, effect: "reads" },
];
