import type { CardOrigin } from "../../contract/card-origin.ts";
import { parseAddress, type Address } from "../../model/address.ts";
import { classifyHost } from "../../model/hosts.ts";
import type { UrlField } from "../../model/urls.ts";

/** The address at which a card was asked for, and the one where redirects ended. None for a card in a file. */
export const servedFrom = ({ served }: CardOrigin): Address[] =>
  [served?.url, served?.redirectedTo].flatMap((url) => (url === undefined ? [] : (parseAddress(url) ?? [])));

const isOnInternet = (address: Address): boolean => ["public", "tunnel"].includes(classifyHost(address));

/** Whether a card from a public host sends its clients to a private one, to call the agent or to sign in. */
export function isOutOfReach({ address, use }: UrlField, servers: Address[]): boolean {
  const isPublicCard = servers.length > 0 && servers.every(isOnInternet);
  return isPublicCard && use !== "link" && address !== undefined && !isOnInternet(address);
}
