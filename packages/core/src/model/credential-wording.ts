import type { Kind } from "../spec/fields.ts";
import type { FieldName } from "../spec/vocabulary.ts";
import type { Entity } from "./entity.ts";
import { keyLocationOf, type SchemeDefinition, type OAuthFlow } from "./schemes.ts";

/** What a caller must have to meet a scheme, in words. */
export interface CredentialWording {
  /** For a reader who wants to call the agent: `a bearer token (JWT)`. */
  plain: string;
  /** With each value that tells it from another credential, for a report of changes: `HTTP "Bearer" authentication`. */
  exact: string;
}

export const FLOW_URLS = ["authorizationUrl", "deviceAuthorizationUrl", "tokenUrl"];

const FLOW_WORDS: Partial<Record<string, string>> = {
  authorizationCode: "a person's sign-in",
  clientCredentials: "a client id and secret",
  deviceCode: "a person's sign-in on a second device",
  implicit: "a person's sign-in by the implicit flow",
  password: "a user name and password",
};

/** A URL of a scheme or a flow, even a blank one. */
export function urlIn(body: Entity | undefined, name: string): string | undefined {
  const url = body?.member(name);
  return url?.isString() ? url.value : undefined;
}

/** One entry for each URL that this kind of flow needs. */
export const urlsOfFlow = ({ body }: OAuthFlow): (string | undefined)[] =>
  FLOW_URLS.filter((field) => body?.vocabulary.fieldFor(field)).map((field) => urlIn(body, field));

/** `plain` completes "an OAuth 2.0 token". */
export function describeFlow(flow: OAuthFlow): CredentialWording {
  const { name, body } = flow;
  const source = body?.text("tokenUrl") ?? body?.text("authorizationUrl");
  const urls = urlsOfFlow(flow).map((url) => `"${url ?? ""}"`);
  return {
    plain: `for ${FLOW_WORDS[name] ?? name}${source ? ` from ${source.value}` : ""}`,
    exact: `the OAuth ${name} flow at ${urls.join(" and ")}`,
  };
}

function describeHttp(scheme = "unnamed", format: string | undefined): string {
  if (/^basic$/i.test(scheme)) return "a user name and password (HTTP Basic)";
  if (/^bearer$/i.test(scheme)) return `a bearer token${format === undefined ? "" : ` (${format})`}`;
  return `HTTP authentication of the scheme "${scheme}"`;
}

function describeApiKey(location: string | undefined, name: string | undefined): string {
  if (location === undefined || name === undefined) return "an API key, in a place that the card does not name";
  return `an API key in the ${location === "query" ? "query parameter" : location} "${name}"`;
}

export function describeDefinition(definition: SchemeDefinition | undefined): CredentialWording {
  const textOf = (name: FieldName<Kind>) => definition?.body?.text(name)?.value;
  switch (definition?.type.name) {
    case "apiKey": {
      const location = keyLocationOf(definition)?.value;
      return {
        plain: describeApiKey(location, textOf("name")),
        exact: `an API key in ${location ?? "an unknown place"} "${textOf("name") ?? ""}"`,
      };
    }
    case "http":
      return {
        plain: describeHttp(textOf("scheme"), textOf("bearerFormat")),
        exact: `HTTP "${textOf("scheme") ?? ""}" authentication`,
      };
    case "oauth2": {
      const flows = definition.flows.map(describeFlow);
      return {
        plain: `an OAuth 2.0 token ${flows.map(({ plain }) => plain).join(", or ")}`.trim(),
        exact: flows.map(({ exact }) => exact).join(" or ") || "OAuth without a flow",
      };
    }
    case "openIdConnect":
      return {
        plain: `an OpenID Connect token from ${textOf("openIdConnectUrl") ?? "an unnamed provider"}`,
        exact: `OpenID Connect at "${urlIn(definition.body, "openIdConnectUrl") ?? ""}"`,
      };
    case "mutualTLS":
      return { plain: "a client certificate (mutual TLS)", exact: "a client certificate" };
    case undefined:
      return { plain: "something that the card does not make clear", exact: "of no known kind" };
  }
}
