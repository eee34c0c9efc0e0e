import { analyse, reportsOf, type Settings } from "@agent-card-lint/core";
import { parseUrl, type Remote } from "@agent-card-lint/remote";
import { attempt } from "../attempt.ts";
import type { Outcome } from "../outcome.ts";

/** Fetches, lints and perhaps probes the card behind each URL. One that fails never stops the others. */
export async function addServedCards(
  outcome: Outcome,
  urls: readonly string[],
  settings: Settings,
  remote: Remote,
): Promise<Outcome> {
  for (const url of new Set(urls)) {
    const { reason } = await attempt(async () => {
      const { name, file, source, caveat } = await remote.fetchCard(parseUrl(url), settings.config.target);
      if (caveat !== undefined) outcome.warnings.push(caveat);
      outcome.reports.push(...reportsOf(name, await remote.probe(analyse(source, settings, file), settings, file)));
    });
    if (reason !== undefined) outcome.failures.push({ message: reason });
  }
  return outcome;
}
