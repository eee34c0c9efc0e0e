import type { Located } from "../json/located.ts";
import { isEmpty } from "../json/value.ts";
import { parsePartialAddress, type PartialAddress } from "../model/partial-address.ts";
import { DEFAULT_BINDING } from "../spec/bindings.ts";
import { UNDECLARED_VERSION } from "../spec/versions.ts";
import { UNKNOWN } from "../text/partly-known.ts";
import { joinParts } from "../unknowns/string-parts.ts";
import type { Decoder } from "./decode.ts";
import type { ClientReader } from "./client-reader.ts";

interface CandidateField {
  /** Empty where the client finds no string. */
  text: string;
  /** The value, or the object that lacks it. */
  at: Located;
}

export interface CandidateUrl extends CandidateField {
  /** Set for an unknown URL. Where some of it is written, `text` has those parts. */
  partial?: PartialAddress;
}

/** An interface as one client sees it. */
export interface InterfaceCandidate {
  node: Located;
  url: CandidateUrl;
  binding: CandidateField;
  version: CandidateField;
}

/** Each converted interface repeats the card's version, so a huge one is cut to keep the output small. */
const LONGEST_VERSION = 64;

function candidateField(owner: Located, member: Located | undefined, fallback = ""): CandidateField {
  if (!member) return { text: fallback, at: owner };
  return { text: member.isString() ? member.value : "", at: member };
}

function withWrittenParts({ unknowns }: ClientReader, url: CandidateField): CandidateUrl {
  if (!url.at.isString() || unknowns?.expressionAt(url.at) === undefined) return url;
  const parts = unknowns.partsAt(url.at);
  const written = parts && joinParts(parts);
  return { ...url, text: written ?? url.text, partial: parsePartialAddress(written ?? UNKNOWN) };
}

function listedCandidate(reader: ClientReader, node: Located): InterfaceCandidate {
  const binding = reader.member(node, "protocolBinding");
  if (!binding?.isString()) reader.record("noBinding", binding ?? node, `An interface has no "protocolBinding"`);
  return {
    node,
    url: withWrittenParts(reader, candidateField(node, reader.member(node, "url"))),
    binding: candidateField(node, binding),
    version: candidateField(node, reader.member(node, "protocolVersion")),
  };
}

/** Records the malformed bindings that make a v0.3 client throw, even one that checks no types. */
function checkOldInterfaces(reader: ClientReader, root: Located): void {
  const preferred = reader.field(root, "preferredTransport");
  const list = reader.field(root, "additionalInterfaces");
  const broken = [
    ...(preferred && !preferred.isString() ? [preferred] : []),
    ...(list && !list.isList() ? [list] : []),
    ...(list?.elements.filter((entry) => !entry.member("transport")?.isString()) ?? []),
  ];
  for (const node of broken) reader.record("brokenOldInterface", node, "A v0.3 interface names no binding");
}

/** The top-level `url`, then each entry of `additionalInterfaces`. */
function oldCandidates(reader: ClientReader, decoder: Decoder, root: Located): InterfaceCandidate[] {
  const isOldClient = reader.parser.layout === "0.3";
  // A conversion to v1.0 runs before the parser, and knows only the exact keys.
  const memberOf = (owner: Located, key: string) => (isOldClient ? reader.field(owner, key) : owner.member(key));
  const url = root.member("url");
  const text = (owner: Located, key: string, fallback?: string) => {
    decoder.field(memberOf(owner, key), "string");
    return candidateField(owner === root ? (url ?? root) : owner, memberOf(owner, key), fallback);
  };
  const declared = text(root, "protocolVersion", UNDECLARED_VERSION);
  const version = declared.text.length > LONGEST_VERSION ? { ...declared, text: "…" } : declared;
  const binding = text(root, "preferredTransport", reader.parser.defaultBinding ?? DEFAULT_BINDING);
  const main = url?.value ? [{ node: url, url: withWrittenParts(reader, text(root, "url")), binding, version }] : [];
  const additional = memberOf(root, "additionalInterfaces");
  if (additional && !isEmpty(additional.value)) decoder.field(additional, { list: "data" });
  if (isOldClient) checkOldInterfaces(reader, root);
  const others = additional?.elements ?? [];
  return [
    ...main,
    ...others.map((node) => ({
      node,
      url: withWrittenParts(reader, text(node, "url")),
      binding: text(node, "transport"),
      version,
    })),
  ];
}

/** The interfaces that a client finds in a card, in the card's order. */
export function candidatesIn(reader: ClientReader, decoder: Decoder, root: Located): InterfaceCandidate[] {
  const { layout, converts } = reader.parser;
  const isConverted = converts?.endpoints && root.member("url")?.value && !root.member("supportedInterfaces");
  if (layout === "0.3" || isConverted) return oldCandidates(reader, decoder, root);
  const entries = reader.member(root, "supportedInterfaces")?.elements ?? [];
  return entries.filter(({ value }) => value !== null).map((node) => listedCandidate(reader, node));
}
