import type { Delivery } from "../contract/card-origin.ts";
import type { CardSource, Unknowns } from "../contract/front-end.ts";
import type { JsonDocument } from "../json/document.ts";
import { profilesNamed } from "./names.ts";
import type { Profile } from "./profile.ts";
import { quirkOf } from "./quirks.ts";
import type { Incompatibility } from "./client-reader.ts";
import { predictVerdict } from "./verdict.ts";

/** An incompatibility, with the client that has it. */
export interface ClientIncompatibility extends Incompatibility {
  profile: Profile;
}

export const isClientBug = ({ quirk }: Incompatibility): boolean =>
  quirk !== "noInterface" && quirk !== "unknownValue" && quirkOf(quirk).isClientBug === true;

/** The named clients whose verdict depends on a value that is known only at run time. */
export function undecidedClients(clients: readonly string[], { document, unknowns }: CardSource): string[] {
  if (!unknowns?.all.length) return [];
  const open = incompatibilitiesOf(clients, document, undefined, unknowns).filter(
    ({ quirk }) => quirk === "unknownValue",
  );
  return [...new Set(open.map(({ profile }) => profile.name))];
}

/** Every incompatibility that the named clients have with a card. */
export function incompatibilitiesOf(
  clients: readonly string[],
  { root, bom }: JsonDocument,
  served?: Delivery,
  unknowns?: Unknowns,
): ClientIncompatibility[] {
  if (!root || clients.length === 0) return [];
  return profilesNamed(clients).flatMap((profile) =>
    predictVerdict(profile, root, bom !== "", served, unknowns).incompatibilities.map((incompatibility) => ({
      ...incompatibility,
      profile,
    })),
  );
}
