import ipaddr from "ipaddr.js";
import { UNKNOWN } from "../text/partly-known.ts";
import type { Address } from "./address.ts";

/** Who can reach a host. A `tunnel` is public, but only while someone's laptop keeps it open. */
type HostKind = "public" | "loopback" | "private" | "linkLocal" | "cluster" | "tunnel" | "unknown";

/** The ranges kept for documentation are left out: like example.com, they stand for a public host. */
const KINDS_OF_RANGE: Partial<Record<string, HostKind>> = {
  loopback: "loopback",
  unspecified: "loopback",
  private: "private",
  carrierGradeNat: "private",
  uniqueLocal: "private",
  deprecatedSiteLocal: "private",
  linkLocal: "linkLocal",
};

/** Each also stands for its subdomains. Tunnel services are listed only with the names that they hand out at random. */
const DOMAINS: [HostKind, string[]][] = [
  ["loopback", ["localhost", "localhost.localdomain", "ip6-localhost", "ip6-loopback", "localtest.me", "lvh.me"]],
  ["cluster", ["svc", "default", "cluster.local", "clusterset.local", "consul"]],
  ["cluster", ["docker.internal", "containers.internal"]],
  ["private", ["local", "localdomain", "internal", "intranet", "private", "lan", "corp", "home", "home.arpa", "test"]],
  ["tunnel", ["ngrok.io", "ngrok-free.app", "ngrok-free.dev", "trycloudflare.com", "loca.lt", "localtunnel.me"]],
  ["tunnel", ["serveo.net", "serveousercontent.com", "lhr.life", "localhost.run", "pinggy.link", "devtunnels.ms"]],
  ["tunnel", ["tunnelmole.net", "bore.pub", "app.github.dev", "gradio.live"]],
];
const KINDS_OF_DOMAIN = new Map(DOMAINS.flatMap(([kind, domains]) => domains.map((domain) => [domain, kind])));
const LONGEST_DOMAIN = Math.max(...[...KINDS_OF_DOMAIN.keys()].map(({ length }) => length));

/** Public DNS services that answer with the address spelled out in the name. */
const ADDRESS_IN_NAME = /(?:^|[.-])((?:\d{1,3}[.-]){3}\d{1,3})\.(?:nip\.io|sslip\.io)$/;
const NETWORK_SCHEME = /^(?:(?:http|ws|grpc|mqtt|amqp)s?|dns)$/;

function classifyIp(ip: string): HostKind {
  // `process` unwraps an IPv4 address that is written as an IPv6 one.
  return (ipaddr.isValid(ip) ? KINDS_OF_RANGE[ipaddr.process(ip).range()] : undefined) ?? "public";
}

/** The longest listed domain that a name is, or is under. */
function classifyName(name: string): HostKind | undefined {
  let domain = name.slice(-LONGEST_DOMAIN - 1);
  while (!KINDS_OF_DOMAIN.has(domain) && domain.includes(".")) domain = domain.slice(domain.indexOf(".") + 1);
  return KINDS_OF_DOMAIN.get(domain);
}

/** Any host under a domain. That does not settle it under `nip.io` and `github.dev`. */
function classifySubdomain(domain: string): HostKind {
  const isMixed =
    /\b(?:nip|sslip)\.io$/.test(domain) || [...KINDS_OF_DOMAIN.keys()].some((one) => one.endsWith(`.${domain}`));
  return classifyName(domain) ?? (isMixed ? "unknown" : "public");
}

/** Goes by spelling alone, and never asks DNS. `parseAddress` has already normalised `0x7f.1` and the like. */
export function classifyHost({ scheme, host, port }: Address): HostKind {
  if (host.startsWith(UNKNOWN))
    return host === UNKNOWN ? "unknown" : classifySubdomain(host.slice(`${UNKNOWN}.`.length));
  if (host.startsWith("[")) return classifyIp(host.slice(1, -1));
  const name = host.endsWith(".") ? host.slice(0, -1) : host;
  if (/^[\d.]+$/.test(name)) return classifyIp(name);
  const spelledOut = name.endsWith("ip.io") ? ADDRESS_IN_NAME.exec(name)?.[1] : undefined;
  if (spelledOut !== undefined) return classifyIp(spelledOut.replaceAll("-", "."));
  if (name.includes(".")) return classifyName(name) ?? "public";
  if (classifyName(name) === "loopback") return "loopback";

  // Under a scheme of a custom binding, a lone word may be a topic or an organisation and no host at all.
  const isHostName = scheme === undefined || port !== undefined || NETWORK_SCHEME.test(scheme);
  return isHostName && name !== "" ? "cluster" : "public";
}
