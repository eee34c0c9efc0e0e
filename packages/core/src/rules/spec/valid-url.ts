import { defineRule } from "../../contract/rule.ts";
import { isOutOfReach, servedFrom } from "../support/served-from.ts";
import { markingOfUrl } from "../support/written-strings.ts";

export const validUrl = defineRule({
  name: "valid-url",
  severity: "error",
  summary: "Require the documentation, icon, provider and OAuth URLs to be absolute.",
  why: 'A card is copied into registries and caches, where a relative URL points nowhere. In an optional field `""` means unset, and is accepted because the SDKs write it.\n\nIn a card that is fetched from a public host, an OAuth URL may not name localhost or a private address.',
  spec: "4.4",
  messages: {
    notAbsolute: `"{{url}}" in "{{key}}" is not an absolute URL, so clients cannot follow it. Write it in full, as https://host/path.`,
    malformed: `"{{url}}" in "{{key}}" cannot be parsed as a URL, so clients cannot follow it. Check its host and port, and write a space as %20.`,
    outOfReach: `"{{url}}" in "{{key}}" is local or private, but the card is served from a public host, so its clients cannot sign in. Give the public address.`,
  },
  examples: { bad: { iconUrl: "parcel.png" }, good: { iconUrl: "https://example.com/parcel.png" } },
  check(context) {
    const { card, file, report } = context;
    for (const url of card.urls) {
      const { node, text, use, fault } = url;
      if (use === "interface" || (fault !== "notAbsolute" && fault !== "malformed")) continue;
      report({ messageId: fault, data: { url: text, key: node.name }, ...markingOfUrl(context, url, "all") });
    }
    const servers = servedFrom(file);
    for (const { node } of card.urls.filter((url) => url.use !== "interface" && isOutOfReach(url, servers))) {
      report({ messageId: "outOfReach", data: { url: node.value, key: node.name }, at: node });
    }
  },
});
