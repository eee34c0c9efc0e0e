import type { Delivery } from "../contract/card-file.ts";
import type { Unknowns } from "../contract/front-end.ts";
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
