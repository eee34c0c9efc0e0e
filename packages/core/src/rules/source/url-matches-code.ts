import type { Unknowns } from "../../contract/front-end.ts";
import type { Place } from "../../contract/place.ts";
import { defineRule } from "../../contract/rule.ts";
import type { Listener, Routing, SharedSetting } from "../../contract/wiring.ts";
import { classifyHost } from "../../model/hosts.ts";
import type { UrlField } from "../../model/urls.ts";
import { sliceParts } from "../../unknowns/string-parts.ts";
import { pythonServer, requiring } from "../support/python-example.ts";
import { interfacesWithUrls, isAtOrUnder, lineOf, mayBeOtherRoute, writtenPathOf } from "../support/wiring.ts";
import { markingOfUrl } from "../support/written-strings.ts";

const file = requiring("a2a-sdk>=1");
const WILDCARD = /^(?:0\.0\.0\.0|::|\[::\])$/;
const REMEDY =
  "so the card tells clients to call an address that they cannot reach. Give the card's URL a setting of its own.";
const BINDING = ["../protocolBinding", "../transport", "../preferredTransport"];

/** A listener may be given a socket's path, or 0 for any free port. */
const isFixedPort = (port: Listener["port"]): port is string => typeof port === "string" && /^[1-9]\d*$/.test(port);

const isSamePlace = (a: Place, b: Place): boolean => a.file === b.file && a.range.join() === b.range.join();

/** The listener's setting, if that alone is the host or the port of a URL. */
function sharedIn(unknowns: Unknowns | undefined, url: UrlField, listener: Listener, component: "host" | "port") {
  const [range, setting] = [url.ranges?.[component], listener[component]];
  const parts = range ? sliceParts(unknowns?.partsAt(url.node) ?? [], range) : [];
  const [part, other] = parts.filter(({ text }) => text !== "[" && text !== "]");
  const isShared = ({ parts }: SharedSetting) => part && !other && parts.some((each) => isSamePlace(each, part.place));
  return typeof setting === "object" && isShared(setting) ? setting : undefined;
}

/** A public host may be a proxy's, which maps ports and paths. So may one that is reached by https. */
function namesHostOf(listener: Listener, url: UrlField, unknowns: Unknowns | undefined): boolean {
  const { address } = url;
  if (address?.scheme !== "http") return false;
  if (classifyHost(address) === "loopback") return true;
  const isSameHost = listener.host === address.host || sharedIn(unknowns, url, listener, "host") !== undefined;
  return isSameHost && address.port !== undefined;
}

/** The endpoint to name, if the binding has some and none of them answers at a path. */
function missedEndpoint(routing: Routing, binding: string, path: string) {
  const endpoints = routing.endpoints.filter((endpoint) => endpoint.binding === binding);
  const answers = endpoints.some(({ path: base, isSlashStrict }) => {
    // What follows the base of HTTP+JSON may be a tenant.
    if (base === undefined || binding === "HTTP+JSON") return isAtOrUnder(path, base ?? "");
    return isSlashStrict ? path === base : isAtOrUnder(path, base) && isAtOrUnder(base, path);
  });
  return answers || mayBeOtherRoute(routing, path) ? undefined : endpoints[0];
}

export const urlMatchesCode = defineRule({
  name: "url-matches-code",
  severity: "warning",
  summary: "Require a card in code to name the address at which its server answers.",
  why: `Clients call the URL in the card, not the one that they fetched it from. The usual mistake is one \`host\` for both the listener and the card: a container must listen on 0.0.0.0, and the card then publishes that.

The rule reports a shared host that is 0.0.0.0 or \`::\` by its default, or by the project's Dockerfile or Containerfile. Where the card names the listener's own host, it also compares the port and the path. A public host may be behind a proxy, and is not compared. See [Before the merge](../before-the-merge.md).`,
  messages: {
    default: `The card and the listener share one host, and {{name}} is "{{host}}" by default ({{line}}), ${REMEDY}`,
    container: `The card and the listener share one host, and the container sets {{name}} to "{{host}}" ({{line}}), ${REMEDY}`,
    otherPort:
      "The card names port {{port}}, but the server listens on {{actual}} ({{line}}), so clients cannot connect. Use one value for both.",
    otherPath: `The card names the path "{{path}}", but {{binding}} is served at "{{actual}}" ({{line}}), so clients fail on every call. Use one value for both.`,
  },
  examples: {
    bad: pythonServer({ url: `f"http://{host}:9999/"` }),
    good: pythonServer({ url: `os.environ["PUBLIC_URL"]` }),
    badFile: file,
    goodFile: file,
  },
  assumes: { otherPath: BINDING },
  check(context) {
    const { card, unknowns, wiring, report } = context;
    if (!wiring) return;
    const { listeners, containerPorts, routing } = wiring;
    for (const { field: url, binding } of interfacesWithUrls(card)) {
      if (!url?.address) continue;
      const shared = listeners.map((listener) => sharedIn(unknowns, url, listener, "host")).find(Boolean);
      const wildcard = shared?.values.find(({ text = "" }) => WILDCARD.test(text));
      if (shared && wildcard) {
        const data = { name: shared.name, host: wildcard.text ?? "", line: lineOf(wildcard.place) };
        report({ messageId: wildcard.from, data, ...markingOfUrl(context, url, "all") });
      }

      const own = listeners.filter((listener) => listener.role === "server" && namesHostOf(listener, url, unknowns));
      const [{ port = "80" }, [first]] = [url.address, own];
      if (!first || (binding !== "JSONRPC" && binding !== "HTTP+JSON")) continue;
      const mayListen = listeners.some(
        (each) => each.role !== "host" && (!isFixedPort(each.port) || each.port === port),
      );
      if (isFixedPort(port) && isFixedPort(first.port) && !mayListen && !containerPorts.includes(port)) {
        const data = { port, actual: first.port, line: lineOf(first.place) };
        report({ messageId: "otherPort", data, ...markingOfUrl(context, url, "port") });
      }

      const path = writtenPathOf(url);
      const isOwnPort = own.some((listener) => listener.port === port || sharedIn(unknowns, url, listener, "port"));
      const missed = isOwnPort && routing && path !== undefined ? missedEndpoint(routing, binding, path) : undefined;
      if (missed) {
        const data = { path: path ?? "", binding, actual: missed.path ?? "", line: lineOf(missed.place) };
        report({ messageId: "otherPath", data, ...markingOfUrl(context, url, path === "/" ? "all" : "path") });
      }
    }
  },
});
