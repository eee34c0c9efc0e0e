import type { Located } from "../json/located.ts";
import { listed } from "../text/words.ts";
import { groupBy } from "../util/group-by.ts";
import { isClientBug, type Complaint } from "./complaints.ts";
import { LIST_ONE } from "./no-interface.ts";
import type { Reaction } from "./profile.ts";
import type { Trouble } from "./reading.ts";

const EFFECTS: Record<Reaction, string> = {
  refuses: "will refuse the card",
  loses: "will silently lose this part of the card's security",
  miscalls: "will fail on every call",
  unknown: "may refuse the card",
};

/** What a client will do, as the rest of a sentence about it. */
function effectOf({ quirk, reaction }: Trouble): string {
  if (quirk === "oldInterface") return "will speak 1.0 to a server that expects an older version";
  return quirk === "noInterface" ? "will find no usable interface" : EFFECTS[reaction];
}

/** What several clients will do about one value. */
export function consequenceOf(complaints: Complaint[]): string {
  const clauses = [...groupBy(complaints, effectOf)].map(([effect, alike]) => {
    const titles = new Set(alike.map(({ profile }) => profile.title));
    return `${listed([...titles])} ${effect}`;
  });
  return clauses.join(", and ");
}

/** What `inspect` says of one client. */
export function noteOn(complaint: Complaint): string {
  const note = `${complaint.fact}, ${isClientBug(complaint) ? "but" : "so"} ${consequenceOf([complaint])}.`;
  return complaint.demand === undefined ? note : `${note} It needs ${complaint.demand}.`;
}

/** Makes the parts of one message from all the complaints that have one key. It stands at the first of them. */
export function mergeComplaints(
  complaints: Complaint[],
  keyOf: (complaint: Complaint) => string,
): { at: Located; data: { fact: string; consequence: string; remedy: string } }[] {
  return [...groupBy(complaints, keyOf).values()].flatMap((alike) => {
    const [first] = alike;
    if (!first) return [];
    const remedy = alike.every(({ demand }) => demand === first.demand) ? first.remedy : LIST_ONE;
    return { at: first.at, data: { fact: first.fact, consequence: consequenceOf(alike), remedy } };
  });
}
