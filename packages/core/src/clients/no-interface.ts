import type { Located } from "../json/located.ts";
import { listed } from "../text/words.ts";
import type { Candidate } from "./candidates.ts";
import type { Rejection } from "./choose.ts";
import type { CardReader, Incompatibility } from "./card-reader.ts";

const NO_INTERFACE = { quirk: "noInterface", reaction: "refuses" } as const;

/** Every client takes such an interface. */
export const LIST_JSONRPC_V1 = `List a "JSONRPC" interface of version "1.0" in "supportedInterfaces"`;

const listedOnce = (texts: string[]): string => listed([...new Set(texts)]);

function describeCandidate({ binding, version }: Candidate): string {
  if (binding.text === "") return "an interface without a binding";
  return `"${binding.text}" ${version.text === "" ? "without a version" : `at "${version.text}"`}`;
}

export function noUrl(at: Located): Incompatibility {
  return { ...NO_INTERFACE, at, fact: "The chosen interface has no URL", remedy: "Add it" };
}

/** Says why a client picks nothing: it passes over every interface, or sees none. */
export function noInterface(reader: CardReader, root: Located, rejections: Rejection[]): Incompatibility {
  const list = reader.member(root, "supportedInterfaces");
  const url = root.member("url");
  if (rejections.length > 0) {
    const at = list ?? url ?? root;
    const expected = listedOnce(rejections.map((rejection) => rejection.expected));
    return {
      ...NO_INTERFACE,
      at,
      fact: `The card offers only ${listedOnce(rejections.map(({ candidate }) => describeCandidate(candidate)))}`,
      expected,
      remedy: `Offer one with ${expected}`,
      causes: [...rejections.map((rejection) => rejection.at), ...(list ? [] : [at])],
    };
  }
  if (list) {
    const causes = url ? [list, url] : [list];
    return { ...NO_INTERFACE, at: list, fact: `"${list.name}" holds no interface`, remedy: LIST_JSONRPC_V1, causes };
  }
  const other = reader.misspelled(root, "card", "supportedInterfaces");
  if (other) {
    return {
      ...NO_INTERFACE,
      at: other,
      fact: `"supportedInterfaces" is spelled "${other.name}"`,
      remedy: "Rename it",
    };
  }
  const fact = url?.value ? `The endpoint is only in the v0.3 field "url"` : "The card lists no interface";
  return { ...NO_INTERFACE, at: url ?? root, fact, remedy: LIST_JSONRPC_V1 };
}
