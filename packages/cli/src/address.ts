import { existsSync } from "node:fs";
import { classifyHost, isCodePath, parseAddress } from "@agent-card-lint/core";

const HOST_AND_PORT = /^([\w.-]+|\[[\da-f:.]+\]):\d{1,5}(?:[/?]|$)/i;

/** A place that is pasted from a report, such as `agent.py:12`, has the form of `host:port`. */
const isFileName = (name: string): boolean => name.endsWith(".json") || isCodePath(name);

/**
 * The URL for an argument such as `localhost:9000` or `agent.example.com:8443/team`. Any other comes back as it is.
 * A public host gets https unless the port is 80, so that a header is not sent in the clear by accident.
 */
export function withUrlScheme(argument: string): string {
  const host = HOST_AND_PORT.exec(argument)?.[1];
  const address = host === undefined || isFileName(host) || existsSync(argument) ? undefined : parseAddress(argument);
  if (!address) return argument;
  const isPublic = ["public", "tunnel"].includes(classifyHost(address));
  const isSecure = isPublic ? address.port !== "80" : address.port === "443" || address.port === "8443";
  return `${isSecure ? "https" : "http"}://${argument}`;
}
