import { isObject, type Json } from "../../json/value.ts";
import { describeDefinition, describeFlow, FLOW_URLS, urlIn, urlsOfFlow } from "../../model/credential-wording.ts";
import { keyLocationOf, type SchemeDefinition, type OAuthFlow, type Scheme } from "../../model/schemes.ts";
import type { CardLayout } from "../../spec/versions.ts";
import { fingerprint, isOn, normalUrl } from "../values.ts";

/** What a caller holds to meet a scheme. An OAuth scheme has one for each flow. */
export interface Credential {
  scheme: Scheme;
  flow?: OAuthFlow;
  /** Equal for schemes that the same credential meets, whatever their names. */
  identity: string;
  /** For a message: `an API key in header "X-Key"`. */
  description: string;
  /** False if the card does not say enough for a client to use it. */
  isUsable: boolean;
  needsPkce?: boolean;
}

/** The fields of a scheme or a flow that decide which credential meets it. */
export const DEFINING_FIELDS = [
  "location",
  "name",
  "scheme",
  "openIdConnectUrl",
  "flows",
  "pkceRequired",
  ...FLOW_URLS,
];

/** The values that decide which credential meets a scheme. One that the card leaves out is undefined. */
type DefiningValues = (string | undefined)[];

function definingValuesOf(definition: SchemeDefinition): DefiningValues {
  const { type, body } = definition;
  switch (type.name) {
    case "apiKey": {
      const location = keyLocationOf(definition)?.value.toLowerCase();
      const name = body?.text("name")?.value;
      return [location, location === "header" ? name?.toLowerCase() : name];
    }
    case "http":
      return [body?.text("scheme")?.value.toLowerCase()];
    case "openIdConnect": {
      const url = urlIn(body, "openIdConnectUrl");
      return [url && normalUrl(url)];
    }
    case "mutualTLS":
      return [];
    case "oauth2":
      // Only a scheme without a flow gets here.
      return [undefined];
  }
}

function identify(kind: string, values: DefiningValues): Pick<Credential, "identity" | "isUsable"> {
  return { identity: JSON.stringify([kind, ...values]), isUsable: !values.includes(undefined) };
}

function withoutDescription(value: Json): Json {
  return isObject(value) ? { ...value, description: null } : value;
}

export function credentialsOf(scheme: Scheme, layout: CardLayout): Credential[] {
  const definition = layout === "0.3" ? (scheme.flat ?? scheme.definition) : scheme.definition;
  if (!definition?.flows.length) {
    const identified = definition
      ? identify(definition.type.name, definingValuesOf(definition))
      : { identity: fingerprint(withoutDescription(scheme.entity.node.value)), isUsable: false };
    return [{ scheme, description: describeDefinition(definition).exact, ...identified }];
  }
  return definition.flows.map((flow) => {
    const urls = urlsOfFlow(flow).map((url) => url && normalUrl(url));
    const needsPkce = isOn(flow.body?.member("pkceRequired"));
    return { scheme, flow, needsPkce, description: describeFlow(flow).exact, ...identify(flow.name, urls) };
  });
}

export const describeCredential = ({ description, needsPkce }: Credential): string =>
  needsPkce ? `${description} with PKCE` : description;
