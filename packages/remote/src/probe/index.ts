import { analyse, type Analysis, type CardFile, type Settings } from "@agent-card-lint/core";
import {
  endpointKey,
  probeTargetsOf,
  summariseProbes,
  type ProbeEndpoint,
  type EndpointAnswers,
  type Probes,
  type ProbeTarget,
} from "@agent-card-lint/core/probe";
import type { Header } from "../headers.ts";
import type { OptionNames } from "../options.ts";
import { urlsOf } from "../origins.ts";
import { ProbeClient, namesOperation } from "./client.ts";
import { EndpointProbe } from "./endpoint-probe.ts";

const MOST_ENDPOINTS = 12;
const TIME_LIMITS = { secondsForARequest: 5, secondsForAll: 20 };

export interface ProbeOptions extends Partial<typeof TIME_LIMITS> {
  /** What the user allows, from `parseOrigins`. */
  origins: readonly string[];
  headers: Header[];
  names: OptionNames;
}

function whyNotAllowed(endpoint: ProbeEndpoint, names: OptionNames): string {
  const [url, plain] = urlsOf(endpoint);
  if (!url) return "the probe needs an http or https URL without credentials, or a gRPC host:port";
  if (namesOperation(url))
    return "its URL is the path of an operation, such as message:send, where a request could have side effects";
  const origin = plain ? `${url.hostname}:${url.port || 443}` : url.origin;
  return `the probe calls only origins that you allow. If the server is yours, name ${origin} in ${names.origins}`;
}

/** Asks the allowed endpoints of one file's cards, all at once. It never throws for what a server does. */
async function probe(targets: readonly ProbeTarget[], { served }: CardFile, options: ProbeOptions): Promise<Probes> {
  // The user chose the origin at which a served card was asked for, but not one that it redirects to.
  const cardUrl = URL.parse(served?.url ?? "");
  const origins = cardUrl ? [cardUrl.origin, ...options.origins] : options.origins;
  const client = new ProbeClient({ ...TIME_LIMITS, ...options, origins });
  const isAllowed = ({ endpoint }: ProbeTarget) => client.allowedUrlsOf(endpoint).length > 0;
  const asked = targets.filter(isAllowed).slice(0, MOST_ENDPOINTS);

  // A gRPC port serves no card, but the agent's other interfaces may stand beside one.
  const servedCardFor = (target: ProbeTarget) => async () => {
    const isWebOfSameCard = ({ endpoint, cards }: ProbeTarget) =>
      endpoint.binding !== "GRPC" && cards.some((card) => target.cards.includes(card));
    const web = [target, ...asked].find(isWebOfSameCard);
    return web && client.publicCardBeside(web.endpoint);
  };
  const resultFor = async (target: ProbeTarget): Promise<EndpointAnswers | { notProbed: string }> => {
    if (asked.includes(target))
      return new EndpointProbe(client, target, cardUrl ? undefined : servedCardFor(target)).run();
    const limit = `only the first ${MOST_ENDPOINTS} allowed interfaces of a file are probed`;
    return { notProbed: isAllowed(target) ? limit : whyNotAllowed(target.endpoint, options.names) };
  };
  const entries = targets.map(async (target) => [endpointKey(target.endpoint), await resultFor(target)] as const);
  return new Map(await Promise.all(entries));
}

/** Asks the running agent about a file's cards, and gives the file's analysis with what the answers add. */
export async function probeFile(
  analysis: Analysis,
  settings: Settings,
  file: CardFile,
  options: ProbeOptions,
): Promise<Analysis> {
  if (!analysis.cards.some(({ card }) => card)) return analysis;
  const probes = await probe(probeTargetsOf(analysis.cards), file, options);
  const withAnswers = analyse(analysis.bom + analysis.file.text, settings, { ...file, probes });
  return { ...withAnswers, probed: summariseProbes(withAnswers, probes) };
}
