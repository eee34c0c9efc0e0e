import type { Located } from "../json/located.ts";
import { isEmpty } from "../json/value.ts";
import { DEFAULT_BINDING } from "../spec/bindings.ts";
import { UNDECLARED_VERSION } from "../spec/versions.ts";
import type { Decoder } from "./decode.ts";
import type { CardReader } from "./card-reader.ts";

interface CandidateField {
  /** Empty where the client finds no string. */
  text: string;
  /** The value, or the object that lacks it. */
  at: Located;
}

/** An interface as one client sees it. */
export interface Candidate {
  node: Located;
  url: CandidateField;
  binding: CandidateField;
  version: CandidateField;
}

/** Each converted interface repeats the card's version, so a huge one is cut to keep the output small. */
const LONGEST_VERSION = 64;

function candidateField(owner: Located, member: Located | undefined, fallback = ""): CandidateField {
  if (!member) return { text: fallback, at: owner };
  return { text: member.isString() ? member.value : "", at: member };
}

function listedCandidate(reader: CardReader, node: Located): Candidate {
  const binding = reader.member(node, "protocolBinding");
  if (!binding?.isString()) reader.record("noBinding", binding ?? node, `An interface has no "protocolBinding"`);
  return {
    node,
    url: candidateField(node, reader.member(node, "url")),
    binding: candidateField(node, binding),
    version: candidateField(node, reader.member(node, "protocolVersion")),
  };
}

function convertedCandidates(decoder: Decoder, root: Located, url: Located): Candidate[] {
  const text = (owner: Located, key: string, fallback?: string) => {
    decoder.field(owner.member(key), "string");
    return candidateField(owner === root ? url : owner, owner.member(key), fallback);
  };
  const declared = text(root, "protocolVersion", UNDECLARED_VERSION);
  const version = declared.text.length > LONGEST_VERSION ? { ...declared, text: "…" } : declared;
  const main = {
    node: url,
    url: text(root, "url"),
    binding: text(root, "preferredTransport", DEFAULT_BINDING),
    version,
  };
  const additional = root.member("additionalInterfaces");
  if (additional && !isEmpty(additional.value)) decoder.field(additional, { list: "data" });
  const others = additional?.elements ?? [];
  return [main, ...others.map((node) => ({ node, url: text(node, "url"), binding: text(node, "transport"), version }))];
}

/** The interfaces that a client finds in a card, in the card's order. */
export function candidatesIn(reader: CardReader, decoder: Decoder, root: Located): Candidate[] {
  const url = root.member("url");
  if (url?.value && reader.parser.converts?.endpoints && !root.member("supportedInterfaces")) {
    return convertedCandidates(decoder, root, url);
  }
  const entries = reader.member(root, "supportedInterfaces")?.elements ?? [];
  return entries.filter(({ value }) => value !== null).map((node) => listedCandidate(reader, node));
}
