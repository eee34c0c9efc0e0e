import type { Located } from "../json/located.ts";
import { majorMinor } from "../spec/versions.ts";
import { Decoder } from "./decode.ts";
import { isHttpUrl } from "./http-url.ts";
import { noInterface, noUrl } from "./no-interface.ts";
import { candidatesIn, type Candidate } from "./candidates.ts";
import { chooseInterface, type InterfaceChoice } from "./choose.ts";
import type { Profile } from "./profile.ts";
import { CardReader, type Incompatibility } from "./card-reader.ts";

/** What one client makes of one card. */
export interface ClientVerdict extends InterfaceChoice {
  profile: Profile;
  /** `ok` means that it reads the card and picks an interface. */
  status: "ok" | "fails" | "unknown";
  incompatibilities: Incompatibility[];
}

function checkPicked(reader: CardReader, { node, url, binding, version }: Candidate, candidates: Candidate[]): void {
  const earlier = node.parent?.elements.slice(0, Number(node.key)) ?? [];
  const nullEntry = earlier.find(({ value }) => value === null);
  if (nullEntry) reader.record("nullBeforeChoice", nullEntry, "An interface is null");

  if (url.text === "") reader.incompatibilities.push(noUrl(url.at));
  else if (!isHttpUrl(url.text)) reader.record("badAddress", url.at, `"${url.text}" is no absolute http(s) URL`);

  // One endpoint may speak both versions, and is then listed once for each.
  const isAlsoCurrent = (other: Candidate) =>
    other.url.text === url.text &&
    other.binding.text === binding.text &&
    majorMinor(other.version.text)?.startsWith("1.");
  if (majorMinor(version.text)?.startsWith("0.") && !candidates.some(isAlsoCurrent)) {
    reader.record("oldInterface", version.at, `The chosen interface has version "${version.text}"`);
  }
}

/** Whether every interface is rejected for a value that already stops the parser, which needs no second message. */
function isAlreadyReported({ rejections }: InterfaceChoice, incompatibilities: Incompatibility[]): boolean {
  const refused = new Set(
    incompatibilities.filter(({ reaction }) => reaction === "refuses").map(({ at }) => at.pointer),
  );
  return rejections.length > 0 && rejections.every(({ at }) => refused.has(at.pointer));
}

function statusOf(incompatibilities: Incompatibility[]): ClientVerdict["status"] {
  if (incompatibilities.some(({ reaction }) => reaction === "refuses")) return "fails";
  return incompatibilities.some(({ reaction }) => reaction === "unknown") ? "unknown" : "ok";
}

/** Follows a client through a card. It works on the JSON and not on the model, which reads what the author meant. */
export function predictVerdict(profile: Profile, root: Located, hasBom: boolean): ClientVerdict {
  const reader = new CardReader(profile.rawParser?.applies(root) ? profile.rawParser : profile.parser);
  const decoder = new Decoder(reader);
  if (hasBom) reader.record("byteOrderMark", root, "The file starts with a byte order mark", []);
  decoder.field(root, { object: "card" });

  const candidates = candidatesIn(reader, decoder, root);
  const choice = chooseInterface(candidates, profile.picker);
  const { incompatibilities } = reader;
  if (choice.picked) checkPicked(reader, choice.picked, candidates);
  else if (!isAlreadyReported(choice, incompatibilities))
    incompatibilities.push(noInterface(reader, root, choice.rejections));
  return { ...choice, profile, status: statusOf(incompatibilities), incompatibilities };
}
