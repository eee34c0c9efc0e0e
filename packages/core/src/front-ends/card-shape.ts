// Tells a card from a look-alike where neither a file name nor a type does.
import type { Unknowns } from "../contract/front-end.ts";
import type { Located } from "../json/located.ts";
import { recogniseCard } from "../model/recognise.ts";
import { fold } from "../text/words.ts";

const OWN_KEYS = ["defaultinputmodes", "defaultoutputmodes", "supportedinterfaces", "preferredtransport"];

/** Whether the keys of an object without a type make it a card. A looser test takes in forms, listings and MCP settings. */
export function hasCardKeys(keys: readonly string[]): boolean {
  const folded = new Set(keys.map(fold));
  const hasSkills = folded.has("skills") && (folded.has("capabilities") || folded.has("protocolversion"));
  const hasOwnKey = OWN_KEYS.some((key) => folded.has(key));
  // With all else of a card, a missing name is a fault to report.
  return folded.has("name")
    ? hasSkills || hasOwnKey
    : hasSkills && hasOwnKey && folded.has("description") && folded.has("version");
}

/** `agentCard`, `build_agent_card` or `PublicAgentCard`. */
export const isCardName = (name = ""): boolean => /agent_?card/i.test(name);

/** `"protocolVersion": "0.3"`, where MCP has a date. */
export function statesA2aVersion(root: Located): boolean {
  const version = root.member("protocolVersion");
  return version?.isString() === true && /^[01]\.\d/.test(version.value);
}

const LISTS = new Set(["skills", "defaultinputmodes", "defaultoutputmodes", "supportedinterfaces"]);

/** The keys of a card, with a list under one of them. Translations and forms have such keys too, but hold only text. */
export function hasCardShape(members: readonly { name: string; mayBeList: boolean }[]): boolean {
  const lists = members.filter(({ name, mayBeList }) => mayBeList && LISTS.has(fold(name)));
  const names = members.map(({ name }) => name);
  return lists.length > 0 && hasCardKeys(lists.length > 1 ? [...names, "name"] : names);
}

export function isCardByContent(root: Located, unknowns?: Unknowns): boolean {
  const isUnknown = (member: Located) => unknowns?.expressionAt(member) !== undefined;
  const members = root.members.map((member) => ({
    name: member.name,
    mayBeList: member.isList() || isUnknown(member),
  }));
  if (!hasCardShape(members)) return false;
  if (recogniseCard(root)) return true;
  // What would tell A2A from another protocol may be among the unknown values.
  const inDoubt = new Set(unknowns?.all.map(({ trail }) => fold(trail[0]?.name ?? "")));
  const hasUrl = members.some(({ name }) => /^(?:url|protocolversion)$/.test(fold(name)));
  return inDoubt.has("supportedinterfaces") || (hasUrl && (inDoubt.has("skills") || inDoubt.has("capabilities")));
}

/** The handler of the card's path, in a framework that takes its routes from folders. */
export const CARD_ROUTE_FILE = /(?:^|\/)\.well-known\/agent(?:-card)?\.json(?:\/[\w+]+)?(?:\.get)?\.\w+$/;
