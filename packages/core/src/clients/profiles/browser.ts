import { ANY_VERSION } from "../picker.ts";
import type { Profile, ProfileContext } from "../profile.ts";

const HEADER = "Access-Control-Allow-Origin";

/** A browser compares the header with the page's origin as text, so a list, a path or a pattern never matches. */
const isOneOrigin = (value: string): boolean => URL.parse(value)?.origin === value && !/[*,]/.test(value);

function checkCors({ reader, root, served }: ProfileContext): void {
  // The fault is in the server's headers, so `causes` is empty: no error on the card's values hides this one.
  const record = (quirk: "corsUnseen" | "noCors" | "wildcardWithCredentials", fact: string) => {
    reader.record(quirk, root, fact, []);
  };
  if (!served?.cors) {
    record("corsUnseen", served ? "The request that tests CORS failed" : "Only a served card shows its CORS headers");
    return;
  }
  const { origin, allowOrigin, allowCredentials } = served.cors;
  if (allowOrigin === null) record("noCors", `The card is served to a page on ${origin} without ${HEADER}`);
  else if (allowOrigin === "*") {
    if (allowCredentials) record("wildcardWithCredentials", `The server allows credentials and sends "${HEADER}: *"`);
  } else if (!isOneOrigin(allowOrigin)) record("noCors", `${HEADER} is "${allowOrigin}", which is not one origin`);
  else if (allowOrigin !== origin) record("corsUnseen", `Only pages on ${allowOrigin} may read the card`);
}

export const browser: Profile = {
  name: "browser",
  title: "a browser",
  kind: "platform",
  source: "CORS, as users of agentgateway and a2a-go met it",
  version: "December 2026",
  evidence: "report",
  remarks:
    "This is any page on another origin, such as Copilot Studio. Only the card's own CORS headers are checked, and only when it is fetched",
  parser: {
    keys: "snakeCase",
    converts: { endpoints: true },
    reactions: { noCors: "refuses", wildcardWithCredentials: "degrades", corsUnseen: "unknown" },
  },
  picker: {
    bindings: ["JSONRPC", "HTTP+JSON"],
    ignoresBindingCase: true,
    allowsCustomBindings: true,
    versions: [ANY_VERSION],
  },
  check: checkCors,
};
