import type { Located } from "../json/located.ts";
import { listed } from "../text/words.ts";
import { groupBy } from "../util/group-by.ts";
import { isClientBug, type ClientIncompatibility } from "./incompatibilities.ts";
import { quirkOf } from "./quirks.ts";
import type { Reaction } from "./parser.ts";
import type { Incompatibility } from "./client-reader.ts";

const EFFECTS: Record<Reaction, string> = {
  refuses: "will refuse the card",
  loses: "will silently lose this part of the card's security",
  callsFail: "will fail on every call",
  degrades: "will work only in part",
  unknown: "may refuse the card",
};

/** What a client will do, as the rest of a sentence about it. */
function effectOf({ quirk, reaction }: Incompatibility): string {
  if (quirk === "noInterface") return "will find no usable interface";
  return (quirk === "unknownValue" ? undefined : quirkOf(quirk).effect) ?? EFFECTS[reaction];
}

/** What several clients will do about one value. */
export function consequenceOf(incompatibilities: ClientIncompatibility[]): string {
  const clauses = [...groupBy(incompatibilities, effectOf)].map(([effect, alike]) => {
    const titles = new Set(alike.map(({ profile }) => profile.title));
    return `${listed([...titles])} ${effect}`;
  });
  return clauses.join(", and ");
}

/** What `inspect` says of one client. */
export function noteOn(incompatibility: ClientIncompatibility): string {
  const note = `${incompatibility.fact}, ${isClientBug(incompatibility) ? "but" : "so"} ${consequenceOf([incompatibility])}.`;
  return incompatibility.expected === undefined ? note : `${note} It needs ${incompatibility.expected}.`;
}

/** Makes one message for each group with the same key, placed at the first of the group. */
export function mergeAlike(
  incompatibilities: ClientIncompatibility[],
  keyOf: (incompatibility: ClientIncompatibility) => string,
): { at: Located; data: { fact: string; consequence: string; remedy: string } }[] {
  return [...groupBy(incompatibilities, keyOf).values()].flatMap((alike) => {
    const [first] = alike;
    if (!first) return [];
    const isAgreed = alike.every(({ expected }) => expected === first.expected);
    const remedy = isAgreed ? first.remedy : (first.commonRemedy ?? first.remedy);
    return { at: first.at, data: { fact: first.fact, consequence: consequenceOf(alike), remedy } };
  });
}
