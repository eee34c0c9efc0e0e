import { groupBy } from "@agent-card-lint/core";
import { clientKindOf, type Inspection } from "@agent-card-lint/core/inspect";

export type NamedClient = [name: string, client: Inspection["clients"][string]];

/**
 * `main` has the clients that the card is meant for: the official SDKs, and those that the user named. Platforms and
 * the SDKs of v0.3 refuse many a correct card, so their verdicts are kept apart.
 */
export function groupClients(
  { clients, dialect }: Inspection,
  named: readonly string[],
): Record<"main" | "oldSdks" | "platforms", NamedClient[]> {
  const groups = groupBy(Object.entries(clients), ([name]) => {
    const kind = clientKindOf(name);
    return named.includes(name) || (kind === "oldSdk" && dialect !== "1.0") ? "sdk" : kind;
  });
  return {
    main: groups.get("sdk") ?? [],
    oldSdks: groups.get("oldSdk") ?? [],
    platforms: groups.get("platform") ?? [],
  };
}

export const namesWithStatus = (clients: NamedClient[], status: NamedClient[1]["status"]): string[] =>
  clients.filter(([, client]) => client.status === status).map(([name]) => name);
