import type { CandidateUrl } from "../candidates.ts";
import { mayBeHttpUrl } from "../http-url.ts";
import { EXACTLY_V1 } from "../picker.ts";
import type { Profile, ProfileContext } from "../profile.ts";
import { go } from "./go.ts";

const HOST_AND_PORT = /^(?:https?:\/\/)?(?:\[[^\]/?#@]+\]|[^:/?#@[\]]+):[^:/?#@]+$/;
const CREDENTIALS = /^[a-z]+:\/\/[^/?#@]*@/i;

const HTTP_FORM = "an http(s) URL without credentials";
const GRPC_FORM = "a gRPC address of host:port, with at most an http(s) scheme";

function expectedForm(url: CandidateUrl, binding: string): string | undefined {
  if (binding === "GRPC") return url.partial || HOST_AND_PORT.test(url.text) ? undefined : GRPC_FORM;
  return mayBeHttpUrl(url) && !CREDENTIALS.test(url.text) ? undefined : HTTP_FORM;
}

function checkExtensions({ reader, root }: ProfileContext): void {
  const capabilities = reader.field(root, "capabilities");
  const seen = new Set<string>();
  for (const extension of (capabilities && reader.field(capabilities, "extensions"))?.elements ?? []) {
    const uri = reader.field(extension, "uri");
    if (uri?.isString() && uri.value !== "") {
      if (seen.has(uri.value)) reader.record("repeatedExtension", uri, `The extension "${uri.value}" is listed twice`);
      seen.add(uri.value);
    } else if (reader.field(extension, "required")?.value === true) {
      reader.record("unnamedExtension", uri ?? extension, `A required extension has no "uri"`);
    }
  }
}

export const bifrost: Profile = {
  name: "bifrost",
  title: "Bifrost",
  kind: "platform",
  source: "maximhq/bifrost",
  version: "1c9504cd",
  evidence: "read",
  parser: {
    keys: go.parser.keys,
    converts: { schemes: true, security: "overwritesCard" },
    reactions: {
      // It parses with a2a-go, but picks interfaces itself.
      ...go.parser.reactions,
      nullInterface: undefined,
      badAddress: undefined,
      oldScheme: undefined,
      oldRequirements: undefined,
      overwrittenRequirements: "loses",
      repeatedExtension: "refuses",
      unnamedExtension: "refuses",
      // It pins a2a-go 2.5.0, which is later than the version that was run.
      scopeObject: "unknown",
    },
  },
  picker: {
    bindings: ["JSONRPC", "HTTP+JSON", "GRPC"],
    versions: [EXACTLY_V1],
    urls: { words: `${HTTP_FORM}, or ${GRPC_FORM}`, expectedForm },
  },
  check: checkExtensions,
};
