import { plural, summarise } from "@agent-card-lint/core";
import type { CheckResult } from "../check.ts";
import type { Tone } from "../dom.ts";

export interface VerdictView {
  tone: Tone;
  headline: string;
  detail?: string;
}

/** For text whose syntax errors would only confuse: none at all, or a card's address. */
export function promptFor(text: string): VerdictView | undefined {
  if (text.trim() === "") return { tone: "neutral", headline: "No card yet", detail: "Paste one, or drop its file." };
  if (!/^https?:\/\/\S+$/.test(text.trim())) return undefined;
  return { tone: "neutral", headline: "This page fetches nothing", detail: "Open that address, and paste the card." };
}

/** Green only where a card was found, and all of it was seen. */
export function verdictOn({ analysis, reports }: CheckResult): VerdictView {
  const { errors, warnings, fixable, suppressed } = summarise(reports);
  if (errors + warnings > 0) {
    const counts = [errors > 0 && plural(errors, "error"), warnings > 0 && plural(warnings, "warning")];
    return {
      tone: errors > 0 ? "error" : "warning",
      headline: counts.filter(Boolean).join(" and "),
      detail: fixable > 0 ? `${fixable} with an automatic fix` : undefined,
    };
  }
  if (analysis.cards.length === 0) return { tone: "neutral", headline: "No card found" };
  if (analysis.cards.some(({ source }) => source.unknowns?.all.length)) {
    return {
      tone: "neutral",
      headline: "No problems in what is written",
      detail: "Some values are unknown until run time.",
    };
  }
  const detail = suppressed > 0 ? `Comments suppress ${plural(suppressed, "finding")}.` : undefined;
  return { tone: "ok", headline: "No problems", detail };
}
