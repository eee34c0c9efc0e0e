import { analyse, reportsOf, type FileReport, type Settings } from "@agent-card-lint/core";
import { parseUrl, type Remote } from "@agent-card-lint/remote";
import { attempt } from "../attempt.ts";
import type { Failure } from "../outcome.ts";

export interface ServedCards {
  reports: FileReport[];
  failures: Failure[];
  warnings: string[];
}

/** Fetches, lints and perhaps probes the card behind each URL. One that fails never stops the others. */
export async function lintServedCards(urls: readonly string[], settings: Settings, remote: Remote): Promise<ServedCards> {
  const served: ServedCards = { reports: [], failures: [], warnings: [] };
  for (const url of new Set(urls)) {
    const { reason } = await attempt(async () => {
      const { name, file, source, caveat } = await remote.fetchCard(parseUrl(url), settings.config.target);
      if (caveat !== undefined) served.warnings.push(caveat);
      served.reports.push(...reportsOf(name, await remote.probe(analyse(source, settings, file), settings, file)));
    });
    if (reason !== undefined) served.failures.push({ message: reason });
  }
  return served;
}
