import type { ProbeEndpoint, ReplyKind } from "@agent-card-lint/core/probe";
import { speaksV1 } from "./questions.ts";

const LONGEST_PATH = 200;

/** The URL with each common mistake undone: `/a2a/a2a`, a slash too many, or the `/v1` that 0.3's REST adds itself. */
function correctedUrls(endpoint: ProbeEndpoint): string[] {
  const [, origin = "", path = "", rest = ""] = /^(\w+:\/\/[^/?#]+)([^?#]*)(.*)$/.exec(endpoint.url) ?? [];
  if (endpoint.binding === "GRPC" || path.length > LONGEST_PATH) return [];
  const paths = [path.replace(/((?:\/[^/]+)+)\1(?=\/|$)/, "$1")];
  if (endpoint.binding === "JSONRPC") paths.push(path.endsWith("/") ? path.slice(0, -1) || path : path && `${path}/`);
  else if (!speaksV1(endpoint)) paths.push(path.replace(/\/v1\/?$/, ""));
  return paths.filter((other) => other !== path).map((other) => origin + other + rest);
}

/** The endpoint in the other generation of A2A. One that declares 1.1 is tried in 1.0 as well. */
function inOtherVersions(endpoint: ProbeEndpoint): ProbeEndpoint[] {
  const versions = speaksV1(endpoint) ? ["1.0", "0.3"] : ["1.0"];
  return versions.filter((one) => one !== endpoint.version).map((version) => ({ ...endpoint, version, tenant: "" }));
}

/** gRPC and the HTTP bindings seldom share a port, so each is tried for the other only where the answer points to it. */
function inOtherBindings(endpoint: ProbeEndpoint, kind: ReplyKind, reached: URL | undefined): ProbeEndpoint[] {
  if (endpoint.binding === "GRPC") {
    if (kind === "noSuchMethod" || !reached) return [];
    return (["JSONRPC", "HTTP+JSON"] as const).map((binding) => ({ ...endpoint, binding, url: reached.href }));
  }
  if (kind === "wrongProtocol") return [{ ...endpoint, binding: "GRPC" }];
  return [{ ...endpoint, binding: endpoint.binding === "JSONRPC" ? "HTTP+JSON" : "JSONRPC" }];
}

/**
 * The corrections to try for an endpoint that gave this kind of answer, smallest first. There are none for a temporary
 * failure such as a 503, where a later success would not show that the card is wrong.
 */
export function variantsOf(endpoint: ProbeEndpoint, kind: ReplyKind, reached: URL | undefined): ProbeEndpoint[] {
  const otherBindings = inOtherBindings(endpoint, kind, reached).flatMap((one) => [one, ...inOtherVersions(one)]);
  if (kind === "wrongProtocol") return otherBindings;
  if (kind === "versionRefused") return inOtherVersions(endpoint);
  if (kind !== "noRoute" && kind !== "noSuchMethod" && kind !== "invalidRequest") return [];
  return [
    ...(endpoint.tenant === "" ? [] : [{ ...endpoint, tenant: "" }]),
    ...(kind === "noRoute" ? correctedUrls(endpoint).map((url) => ({ ...endpoint, url })) : []),
    ...inOtherVersions(endpoint),
    ...otherBindings,
  ];
}
