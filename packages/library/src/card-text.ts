import { MAX_DEPTH } from "@agent-card-lint/core";

/** A replacer that cuts a value off past the depth limit. It is still refused as too deep, with no stack overflow. */
function depthLimiter(): (this: object, key: string, value: unknown) => unknown {
  const depths = new WeakMap<object, number>();
  return function (_, value) {
    if (typeof value !== "object" || value === null) return value;
    const depth = (depths.get(this) ?? 0) + 1;
    depths.set(value, depth);
    return depth > MAX_DEPTH ? [] : value;
  };
}

/** Text as it is, and any other value as a server would send it, indented by two spaces. */
export function textOfCard(card: unknown): string {
  if (typeof card === "string") return card;
  const isBytes = ArrayBuffer.isView(card) || card instanceof ArrayBuffer;
  if (isBytes || card instanceof Promise || ["undefined", "function", "symbol"].includes(typeof card)) {
    throw new TypeError("A card must be JSON text or a parsed object. Read a file as UTF-8, and await a promise.");
  }
  return `${JSON.stringify(card, depthLimiter(), 2)}\n`;
}
