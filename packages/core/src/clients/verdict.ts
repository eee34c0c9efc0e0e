import type { Delivery } from "../contract/card-file.ts";
import type { Located } from "../json/located.ts";
import type { Json } from "../json/value.ts";
import { majorMinor } from "../spec/versions.ts";
import { Decoder } from "./decode.ts";
import { isHttpUrl } from "./http-url.ts";
import { noInterface, noUrl } from "./no-interface.ts";
import { candidatesIn, type InterfaceCandidate } from "./candidates.ts";
import { chooseInterface, type InterfaceChoice } from "./choose.ts";
import type { Profile, ProfileContext } from "./profile.ts";
import { ClientReader, type Incompatibility } from "./client-reader.ts";

/** What one client does with one card. */
export interface ClientVerdict extends InterfaceChoice {
  profile: Profile;
  /** `ok` means that it reads the card and picks an interface. */
  status: "ok" | "fails" | "unknown";
  incompatibilities: Incompatibility[];
}

const hasMajor = (version: Json | undefined, major: number): boolean =>
  typeof version === "string" && majorMinor(version)?.startsWith(`${major}.`) === true;

function isListedAsOld(root: Located, url: string): boolean {
  const listed = root.member("supportedInterfaces")?.elements ?? [];
  return listed.some(
    (entry) => entry.member("url")?.value === url && hasMajor(entry.member("protocolVersion")?.value, 0),
  );
}

function checkPicked(
  { reader, root, candidates }: ProfileContext,
  { node, url, binding, version }: InterfaceCandidate,
): void {
  const earlier = node.parent?.elements.slice(0, Number(node.key)) ?? [];
  const nullEntry = earlier.find(({ value }) => value === null);
  if (nullEntry) reader.record("nullBeforeChoice", nullEntry, "An interface is null");

  if (url.text === "") reader.incompatibilities.push(noUrl(url.at));
  else if (!isHttpUrl(url.text)) reader.record("badAddress", url.at, `"${url.text}" is no absolute http(s) URL`);

  if (binding.text !== "JSONRPC") reader.record("notJsonRpc", binding.at, `The chosen interface is "${binding.text}"`);

  // One endpoint may speak both versions, and is then listed once for each.
  const isAlsoCurrent = (other: InterfaceCandidate) =>
    other.url.text === url.text && other.binding.text === binding.text && hasMajor(other.version.text, 1);
  const fact = `The chosen interface has version "${version.text}"`;
  if (hasMajor(version.text, 0) && !candidates.some(isAlsoCurrent)) reader.record("oldInterface", version.at, fact);
  if (hasMajor(version.text, 1) && !isListedAsOld(root, url.text)) reader.record("newInterface", version.at, fact);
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

/** Follows a client through a card. It reads the raw JSON, since the model forgives mistakes that clients do not. */
export function predictVerdict(profile: Profile, root: Located, hasBom: boolean, served?: Delivery): ClientVerdict {
  const reader = new ClientReader(profile.rawParser?.applies(root) ? profile.rawParser : profile.parser);
  const decoder = new Decoder(reader);
  if (hasBom) reader.record("byteOrderMark", root, "The file starts with a byte order mark", []);
  decoder.field(root, { object: "card" });

  const candidates = candidatesIn(reader, decoder, root);
  const choice = chooseInterface(candidates, profile.picker);
  const { incompatibilities } = reader;
  const context = { reader, root, candidates, picked: choice.picked, served };
  profile.check?.(context);
  if (choice.picked) checkPicked(context, choice.picked);
  else if (!isAlreadyReported(choice, incompatibilities)) {
    incompatibilities.push(noInterface(reader, profile.picker, root, choice.rejections));
  }
  return { ...choice, profile, status: statusOf(incompatibilities), incompatibilities };
}
