import { defineRule } from "../../contract/rule.ts";
import { isUri } from "../../model/address.ts";
import { isBlank } from "../../model/entity.ts";
import { isMisspelled } from "../../model/misnamed-keys.ts";
import { placeholderInUrl } from "../../text/placeholder.ts";
import { findRepeats } from "../../util/repeats.ts";

export const validExtension = defineRule({
  name: "valid-extension",
  severity: "warning",
  summary: "Require each extension to have a URI of its own.",
  why: "A client turns an extension on by sending its URI, so one without a URI can never be used.",
  spec: "4.4.4",
  messages: {
    missing: `The extension has no "uri", so no client can ask for it. Add the URI that identifies it.`,
    notUri: `"{{uri}}" is no URI, so it may clash with another extension's name. Use the extension's https: or urn: identifier.`,
    duplicate: `The extension "{{uri}}" is already declared at {{first}}, and clients may read either. Merge the two.`,
  },
  examples: {
    bad: { capabilities: { extensions: [{ uri: "customs" }] } },
    good: { capabilities: { extensions: [{ uri: "https://example.com/extensions/customs/v1" }] } },
  },
  check({ card, report }) {
    for (const extension of card.extensions) {
      // A null is left to `no-null-fields`.
      const uri = extension.member("uri");
      if (!uri || isBlank(uri)) {
        // v0.3 requires the field, so there `required-fields` owns it.
        const hasOtherOwner = card.target === "0.3" || isMisspelled(extension, "uri");
        if (!hasOtherOwner) report({ messageId: "missing", at: extension.node, mark: "key" });
      } else if (uri.isString() && !isUri(uri.value) && placeholderInUrl(uri.value) === undefined) {
        report({ messageId: "notUri", data: { uri: uri.value }, at: uri });
      }
    }
    const uris = card.extensions.flatMap((extension) => extension.text("uri") ?? []);
    for (const { repeat, first } of findRepeats(uris, ({ value }) => value)) {
      report({ messageId: "duplicate", data: { uri: repeat.value, first: first.pointer }, at: repeat });
    }
  },
});
