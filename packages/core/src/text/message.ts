import { printable, shorten } from "./escape.ts";

const QUOTED_LIMIT = 80;
const CLAUSE_LIMIT = 400;

export type Conceal = (text: string) => string;

/** Concealing comes first: a secret that is cut short would no longer be recognised. */
export function safeText(text: string, conceal: Conceal, limit = CLAUSE_LIMIT): string {
  return printable(shorten(conceal(text), limit));
}

/** Fills in a template. The values may be card text, so this is the one way into a message. */
export function formatMessage(
  template: string,
  values: Record<string, string | number>,
  conceal: Conceal,
): { message: string; data: Record<string, string> } {
  const data: Record<string, string> = {};
  for (const [name, value] of Object.entries(values)) {
    data[name] = safeText(String(value), conceal, template.includes(`"{{${name}}}"`) ? QUOTED_LIMIT : CLAUSE_LIMIT);
  }
  return { data, message: template.replace(/\{\{(\w+)\}\}/g, (slot, name: string) => data[name] ?? slot) };
}
