import { defineRule } from "../../contract/rule.ts";
import { mediaTypeEssence } from "../../text/media-type.ts";

const JSON_TYPE = /^application\/(?:.+\+)?json$/;
const MAX_AGE = /^max-age=(?:\d+|"\d+")$/i;

const hasMaxAge = (cacheControl: string): boolean =>
  cacheControl.split(",").some((directive) => MAX_AGE.test(directive.trim()));

export const servedCard = defineRule({
  name: "served-card",
  severity: "warning",
  summary: "Require a fetched card to come as JSON, with caching headers and without a redirect.",
  why: "Clients fetch a card often, and it rarely changes. `Cache-Control: max-age` tells them how long to keep it, and an `ETag` lets them ask whether it has changed. The Python client and the Bifrost gateway follow no redirect.\n\nThe rule runs only on a card that is fetched from a URL.",
  spec: "8.6",
  messages: {
    noContentType: `The card is served without a Content-Type, so clients must guess what it is. Send "application/json".`,
    wrongContentType: `The card is served as "{{contentType}}", which a client that checks the type refuses. Send "application/json".`,
    noMaxAge: `The card is served without a Cache-Control max-age, so each client decides how long to keep it. Send one, such as "max-age=3600".`,
    noEtag:
      "The card is served without an ETag, so clients must download it again to learn whether it changed. Send a hash of the card as the ETag.",
    etagIgnored:
      "The server sends the whole card even when If-None-Match holds its ETag, so the ETag saves nothing. Answer 304 Not Modified.",
    redirect:
      "The request is redirected to {{url}}, and the Python client and the Bifrost gateway follow no redirect. Serve the card here, or publish that URL.",
  },
  examples: {
    bad: {},
    badFile: { served: { contentType: "text/plain", cacheControl: null, etag: null } },
    good: {},
    goodFile: { served: { contentType: "application/json", cacheControl: "max-age=3600", etag: '"v1.0.0"' } },
  },
  check({ card, file, report }) {
    if (!file.served) return;
    const { contentType, cacheControl, etag, ignoresEtag, redirectedTo } = file.served;
    const place = { at: card.root.node, mark: "key" } as const;
    if (redirectedTo !== undefined) report({ messageId: "redirect", data: { url: redirectedTo }, ...place });
    if (!contentType) report({ messageId: "noContentType", ...place });
    else if (!JSON_TYPE.test(mediaTypeEssence(contentType) ?? "")) {
      report({ messageId: "wrongContentType", data: { contentType }, ...place });
    }
    if (!hasMaxAge(cacheControl ?? "")) report({ messageId: "noMaxAge", ...place });
    if (!etag) report({ messageId: "noEtag", ...place });
    else if (ignoresEtag) report({ messageId: "etagIgnored", ...place });
  },
});
