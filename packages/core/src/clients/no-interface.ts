import type { Located } from "../json/located.ts";
import { listed } from "../text/words.ts";
import type { InterfaceCandidate } from "./candidates.ts";
import type { Rejection } from "./choose.ts";
import type { ClientReader, Incompatibility } from "./client-reader.ts";
import type { Parser } from "./parser.ts";
import type { Picker } from "./picker.ts";

const NO_INTERFACE = { quirk: "noInterface", reaction: "refuses" } as const;

const ADD_OLD_ENDPOINT = `Serve "JSONRPC" at version 0.3, and name it in "url"; the target "dual" keeps both forms`;

function commonRemedyFor({ layout }: Parser, { bindings }: Picker): string {
  if (layout === "0.3") return ADD_OLD_ENDPOINT;
  const kind = bindings.includes("JSONRPC") ? `a "JSONRPC"` : `an "HTTP+JSON"`;
  return `List ${kind} interface of version "1.0" in "supportedInterfaces"`;
}

const listedOnce = (texts: string[]): string => listed([...new Set(texts)]);

function describeCandidate({ binding, version }: InterfaceCandidate): string {
  if (binding.text === "") return "an interface without a binding";
  return `"${binding.text}" ${version.text === "" ? "without a version" : `at "${version.text}"`}`;
}

export function noUrl(at: Located): Incompatibility {
  return { ...NO_INTERFACE, at, fact: "The chosen interface has no URL", remedy: "Add it" };
}

/** Says why a client picks nothing: it skips every interface, or sees none. */
export function noInterface(
  reader: ClientReader,
  picker: Picker,
  root: Located,
  rejections: Rejection[],
): Incompatibility {
  const isOldClient = reader.parser.layout === "0.3";
  const commonRemedy = commonRemedyFor(reader.parser, picker);
  const base = { ...NO_INTERFACE, remedy: commonRemedy, commonRemedy };
  const list = reader.member(root, "supportedInterfaces");
  const url = root.member("url");
  if (rejections.length > 0) {
    const at = (isOldClient ? undefined : list) ?? url ?? root;
    const expected = listedOnce(rejections.map((rejection) => rejection.expected));
    return {
      ...base,
      at,
      fact: `${isOldClient ? "In its v0.3 fields the" : "The"} card offers only ${listedOnce(rejections.map(({ candidate }) => describeCandidate(candidate)))}`,
      expected,
      remedy: `Offer one with ${expected}`,
      causes: [...rejections.map((rejection) => rejection.at), ...(at === list ? [] : [at])],
    };
  }
  if (isOldClient) {
    return { ...base, at: url ?? list ?? root, fact: `The card has no top-level "url"`, causes: url ? [url] : [] };
  }
  if (list) {
    const causes = url ? [list, url] : [list];
    return { ...base, at: list, fact: `"${list.name}" holds no interface`, causes };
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
  return { ...base, at: url ?? root, fact };
}
