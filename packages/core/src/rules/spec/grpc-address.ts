import { defineRule } from "../../contract/rule.ts";
import { set, suggest } from "../../edit/edits.ts";
import type { Address } from "../../model/address.ts";
import { UNKNOWN } from "../../text/partly-known.ts";
import { withInterface } from "../support/examples.ts";
import { markingOfUrl } from "../support/written-strings.ts";

function flawOf({ scheme, path, port }: Address, text: string): string | undefined {
  if (scheme !== undefined) return /^(?:(?:http|grpc|ws|ftp)s?|tcp)$/.test(scheme) ? "has a URL scheme" : undefined;
  if (!["", "/", UNKNOWN].includes(path) || text.endsWith("/")) return "has a path";
  return port === undefined ? "has no port" : undefined;
}

export const grpcAddress = defineRule({
  name: "grpc-address",
  severity: "warning",
  summary: "Require a gRPC address to be `host:port`.",
  why: "The SDKs hand the address to gRPC unchanged, and gRPC cannot resolve a URL. Its own schemes, such as `dns:///`, are accepted. This is only a warning because the specification's sample card has an https URL here.",
  spec: "4.4.6",
  repair: "suggest",
  messages: {
    notHostPort: `The gRPC address "{{url}}" {{flaw}}. Clients pass it to gRPC unchanged, which expects host:port.`,
  },
  examples: {
    bad: withInterface({ url: "https://parcels.example.com/grpc", protocolBinding: "GRPC" }),
    good: withInterface({ url: "parcels.example.com:443", protocolBinding: "GRPC" }),
  },
  assumes: [".."],
  check(context) {
    for (const url of context.card.urls) {
      const { node, text, binding, address } = url;
      const flaw = binding === "GRPC" && address ? flawOf(address, text) : undefined;
      if (!address || flaw === undefined) continue;
      const pair = `${address.host}:${address.port ?? (address.scheme === "http" ? "80" : "443")}`;
      const suggestions = [suggest(`Use "${pair}".`, set(node, pair))];
      const marking = markingOfUrl(context, url, address.scheme === undefined ? "path" : "scheme");
      context.report({ messageId: "notHostPort", data: { url: text, flaw }, ...marking, suggestions });
    }
  },
});
