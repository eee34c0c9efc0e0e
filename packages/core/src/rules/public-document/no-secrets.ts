import { defineRule, type Problem } from "../../contract/rule.ts";
import type { Located } from "../../json/located.ts";
import { stringsIn } from "../../json/strings.ts";
import { findSecrets } from "../../secrets/find-secrets.ts";
import type { Secret } from "../../secrets/secret.ts";
import { secretsInUnknowns } from "../../unknowns/secrets.ts";
import { groupBy } from "../../util/group-by.ts";
import { EXAMPLE_URL, withInterface } from "../support/examples.ts";

/** A signature in compact form looks like a JWT, and is there to be read. */
const isSignature = (at: Located): boolean => at.trail.some(({ name }) => /^(?:signatures?|jws|proof)$/i.test(name));

export const noSecrets = defineRule({
  name: "no-secrets",
  severity: "error",
  summary: "Disallow tokens, passwords and private keys anywhere in a card.",
  why: `A card is served without authentication and copied into registries. Revoke a credential that was in one: deleting it leaves it in those copies and in git's history.

The rule reads every key and string, \`params\` and unknown keys included. In code it also reads the written parts of a string, and each default and branch of a value that is chosen at run time. It finds:

- tokens with the prefix of a well-known provider, such as GitHub, OpenAI, Anthropic, AWS, Google, Slack and Stripe;
- PEM private keys, private JWKs and signed JWTs;
- a password or token in a URL's userinfo or query;
- a key's value beside its declaration in \`securitySchemes\`;
- a random-looking value under a name such as \`apiKey\` or \`client_secret\`, or after \`Bearer\` or \`API key:\`.

The card's signatures, public keys, hashes, wallet addresses, templates and obvious dummies (\`YOUR_API_KEY\`, \`user:password@\`, \`xxxxx\`, a value that breaks off with \`...\`) pass. So does a secret that has neither a known format nor a telling name, or is encoded: this rule does not replace a secret scanner.

What it finds is masked in messages, pointers, code frames and diffs, even when the rule is off or the file is not valid JSON. Doubtful values are masked without being reported.`,
  spec: "13.3",
  messages: {
    providerToken: "This {{provider}} credential is open to anyone who reads the card. Revoke it, and remove it.",
    privateKey: "This private key is open to anyone who reads the card. Replace it, and publish only a public key.",
    jwt: "This signed JWT can be used by anyone who reads the card. Revoke it, and remove it.",
    inUrl: `This URL holds a credential that is open to anyone who reads the card. Revoke it, remove it, and declare how to authenticate in "securitySchemes".`,
    named: `This value is a credential that is open to anyone who reads the card. Revoke it and remove it: a card says how to authenticate, never with what.`,
  },
  examples: {
    bad: withInterface({ url: `${EXAMPLE_URL}?password=parcels2026` }),
    good: withInterface({ url: EXAMPLE_URL }),
  },
  check({ document, unknowns, report }) {
    const reportLeak = (
      { kind, provider }: Omit<Secret, "range">,
      at: Located,
      marking: Pick<Problem, "mark" | "place">,
    ) => {
      if (kind === "jwt" && isSignature(at)) return;
      report({ messageId: kind, data: provider === undefined ? {} : { provider }, at, ...marking });
    };
    // One constant can be found in several of the strings that a value may be.
    const written = secretsInUnknowns({ document, unknowns }).filter(({ verdict }) => verdict === "leak");
    const byPlace = groupBy(written, ({ at, places: [place] }) => [at.pointer, place?.file.path, place?.range].join());
    for (const [secret] of byPlace.values()) if (secret) reportLeak(secret, secret.at, { place: secret.places[0] });

    const leaks = findSecrets(document.text).filter(({ verdict }) => verdict === "leak");
    const strings = leaks.length > 0 ? stringsIn(document.tree) : [];
    let index = 0;
    for (const leak of leaks) {
      const [start] = leak.range;
      while ((strings[index]?.range[1] ?? Infinity) <= start) index++;
      const holder = strings[index];
      // A number under a telling name is masked, but is more likely a length or a lifetime.
      if (holder && holder.range[0] <= start) reportLeak(leak, holder.at, { mark: leak.range });
    }
  },
});
