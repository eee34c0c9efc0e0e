import { analyse, resolveSettings } from "@agent-card-lint/core";
import { startAgent } from "../../../test/support/agent.js";
import { text } from "../../../test/support/cards.js";
import { parseHeaders } from "../src/headers.ts";
import { parseOrigins } from "../src/origins.ts";
import { probeFile } from "../src/probe/index.ts";

const NAMES = { headers: "--header", origins: "--allow-origin" };
const RULES = ["interface-answers", "auth-matches-server", "capabilities-match-server", "probe-inconclusive"];

/** Probes a card. `errors` are the message ids of the probe's errors, and `warnings` those of its warnings. */
export async function probeCard(value, { allow = [], header = [], cardUrl, frontEnd, ...limits } = {}) {
  const settings = resolveSettings({});
  const file = {
    frontEnd,
    served: cardUrl && { url: cardUrl.href, contentType: null, cacheControl: null, etag: null },
  };
  const options = { origins: parseOrigins(allow), headers: parseHeaders(header), names: NAMES, ...limits };
  const analysis = await probeFile(analyse(frontEnd ? value : text(value), settings, file), settings, file, options);
  const findings = analysis.findings.filter(({ rule }) => RULES.includes(rule));
  const idsOf = (level) => findings.filter(({ severity }) => severity === level).map(({ messageId }) => messageId);
  return { findings, errors: idsOf("error"), warnings: idsOf("warning"), probed: analysis.probed };
}

/** Starts a real agent, and probes the card that it serves. */
export async function probeAgent(options, header) {
  const agent = await startAgent(options);
  const result = await probeCard(agent.card, { cardUrl: new URL(agent.origin), allow: [agent.urls.GRPC], header });
  return { ...result, agent };
}
