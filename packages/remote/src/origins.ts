import { UserError } from "@agent-card-lint/core";
import { parseAddress, type ProbeEndpoint } from "@agent-card-lint/core/probe";
import { objectionTo } from "./urls.ts";

/** Leaves out public names for loopback, such as `lvh.me`, whose DNS record could point elsewhere. */
const THIS_MACHINE = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

function originOf(text: string): string | undefined {
  const url = URL.parse(text);
  const isBare = url !== null && !objectionTo(url) && url.href === `${url.origin}/` && !url.host.includes("*");
  return isBare ? url.origin : undefined;
}

/** `host:port` stands for TLS. On loopback it allows plain text too, since credentials then cross no network. */
function originsMeantBy(text: string): (string | undefined)[] {
  if (text.includes("://")) return [originOf(text)];
  const address = parseAddress(text);
  if (address?.port === undefined) return [undefined];
  const schemes = THIS_MACHINE.test(address.host) ? ["https", "http"] : ["https"];
  return schemes.map((scheme) => originOf(`${scheme}://${text}`));
}

/** Reads the origins that a user allows, from the option called `optionName`. A refusal quotes none: it may hold a password. */
export function parseOrigins(texts: readonly string[], optionName: string): string[] {
  return texts.flatMap(originsMeantBy).map((origin) => {
    if (origin !== undefined) return origin;
    throw new UserError(
      `Each origin in ${optionName} must be like https://agent.example.com or host:port, without a path.`,
    );
  });
}

const PLAIN_GRPC = ["http", "grpc"];
const SECURE_GRPC = ["https", "grpcs"];

/** The URLs that an endpoint may stand for, TLS first: a gRPC address need not say whether it is on. */
export function urlsOf({ url, binding }: ProbeEndpoint): URL[] {
  const parse = (text: string) => URL.parse(text) ?? [];
  if (binding !== "GRPC") return [url].flatMap(parse).filter((parsed) => !objectionTo(parsed));
  const address = parseAddress(url);
  if (!address?.host) return [];
  const { scheme = "dns", host, port, path } = address;
  const under = (protocol: string, defaultPort: number) => `${protocol}://${host}:${port ?? defaultPort}${path}`;
  if (PLAIN_GRPC.includes(scheme)) return [under("http", 80)].flatMap(parse);
  if (SECURE_GRPC.includes(scheme)) return [under("https", 443)].flatMap(parse);
  return scheme === "dns" ? [under("https", 443), under("http", 443)].flatMap(parse) : [];
}
