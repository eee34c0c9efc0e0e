import type { Delivery } from "../contract/card-origin.ts";
import type { Unknowns } from "../contract/front-end.ts";
import type { Located } from "../json/located.ts";
import type { Json } from "../json/value.ts";
import { majorMinor } from "../spec/versions.ts";
import { KnownValues } from "../unknowns/known-values.ts";
import { certainIncompatibilities, isChoiceKnown, PARSER_CHOICE } from "./certain-verdict.ts";
import { Decoder } from "./decode.ts";
import { mayBeHttpUrl } from "./http-url.ts";
import { noInterface, noUrl } from "./no-interface.ts";
import { candidatesIn, type CandidateUrl, type InterfaceCandidate } from "./candidates.ts";
import { chooseInterface, type InterfaceChoice } from "./choose.ts";
import type { Parser } from "./parser.ts";
import type { Profile, ProfileContext } from "./profile.ts";
import { ClientReader, unknownValue, type Incompatibility } from "./client-reader.ts";

/** What one client does with one card. */
export interface ClientVerdict extends InterfaceChoice {
  profile: Profile;
  /** `ok` means that it reads the card and picks an interface. */
  status: "ok" | "fails" | "unknown";
  incompatibilities: Incompatibility[];
}

const hasMajor = (version: Json | undefined, major: number): boolean =>
  typeof version === "string" && majorMinor(version)?.startsWith(`${major}.`) === true;

function mayBeListedAsOld({ root, reader }: ProfileContext, url: CandidateUrl): boolean {
  const listed = root.member("supportedInterfaces")?.elements ?? [];
  const isUnknown = (at: Located | undefined) => at !== undefined && reader.unknowns?.expressionAt(at) !== undefined;
  return (
    listed.some((entry) => {
      const [other, version] = [entry.member("url"), entry.member("protocolVersion")];
      const mayBeSameUrl = other?.value === url.text || url.partial !== undefined || isUnknown(other);
      return isUnknown(entry) || (mayBeSameUrl && (hasMajor(version?.value, 0) || isUnknown(version)));
    }) || isUnknown(root.member("supportedInterfaces"))
  );
}

const mayBeSame = (a: CandidateUrl, b: CandidateUrl): boolean =>
  a.text === b.text || (a.partial ?? b.partial) !== undefined;

function checkPicked(context: ProfileContext, { node, url, binding, version }: InterfaceCandidate): void {
  const { reader, candidates } = context;
  const earlier = node.parent?.elements.slice(0, Number(node.key)) ?? [];
  const nullEntry = earlier.find(({ value }) => value === null);
  if (nullEntry) reader.record("nullBeforeChoice", nullEntry, "An interface is null");

  if (url.text === "") reader.incompatibilities.push(noUrl(url.at));
  else if (!mayBeHttpUrl(url)) reader.record("badAddress", url.at, `"${url.text}" is no absolute http(s) URL`);

  if (binding.text !== "JSONRPC") reader.record("notJsonRpc", binding.at, `The chosen interface is "${binding.text}"`);

  // One endpoint may speak both versions, and is then listed once for each.
  const isAlsoCurrent = (other: InterfaceCandidate) =>
    mayBeSame(other.url, url) && other.binding.text === binding.text && hasMajor(other.version.text, 1);
  const fact = `The chosen interface has version "${version.text}"`;
  if (hasMajor(version.text, 0) && !candidates.some(isAlsoCurrent)) reader.record("oldInterface", version.at, fact);
  if (hasMajor(version.text, 1) && !mayBeListedAsOld(context, url)) reader.record("newInterface", version.at, fact);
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

function followClient(
  profile: Profile,
  reader: ClientReader,
  root: Located,
  hasBom: boolean,
  served?: Delivery,
): ClientVerdict {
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

const keyOf = ({ quirk, reaction, at }: Incompatibility): string => `${quirk} ${reaction} ${at.pointer}`;

/**
 * Follows a client through a card. It reads the raw JSON, since the model forgives mistakes that clients do not.
 * For a card with `unknowns`, it gives only what does not depend on them.
 */
export function predictVerdict(
  profile: Profile,
  root: Located,
  hasBom: boolean,
  served?: Delivery,
  unknowns?: Unknowns,
): ClientVerdict {
  const { parser, rawParser } = profile;
  const [used, other] = rawParser?.applies(root) ? [rawParser, parser] : [parser, rawParser];
  if (!unknowns?.all.length) return followClient(profile, new ClientReader(used), root, hasBom, served);

  const known = new KnownValues(root, unknowns);
  const follow = (one: Parser): ClientVerdict => {
    const verdict = followClient(profile, new ClientReader(one, unknowns), root, hasBom, served);
    const incompatibilities = certainIncompatibilities(verdict.incompatibilities, one, root, known);
    const choice = isChoiceKnown(one, root, known) ? verdict : { picked: undefined, usable: [], rejections: [] };
    if (!choice.picked && statusOf(incompatibilities) === "ok") {
      incompatibilities.push(unknownValue(root, "An interface is known only at run time"));
    }
    return { ...choice, profile, status: statusOf(incompatibilities), incompatibilities };
  };
  const verdict = follow(used);
  if (!other || PARSER_CHOICE.every((pattern) => known.knows(pattern))) return verdict;

  // Either parser may get the card, so only what both do is certain.
  const otherVerdict = follow(other);
  const shared = new Set(otherVerdict.incompatibilities.map(keyOf));
  const incompatibilities = verdict.incompatibilities.filter((one) => shared.has(keyOf(one)));
  if (verdict.status !== otherVerdict.status || verdict.status !== statusOf(incompatibilities)) {
    incompatibilities.push(
      unknownValue(root, "How the card is parsed depends on security that is known only at run time"),
    );
  }
  return { ...verdict, status: statusOf(incompatibilities), incompatibilities };
}
