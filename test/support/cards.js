// Builders for small cards. A key set to undefined is left out.
export const URL_A = "https://tides.example.com/a2a";
export const URL_B = "https://tides.example.com/rest";

export const iface = (patch) => ({ url: URL_A, protocolBinding: "JSONRPC", protocolVersion: "1.0", ...patch });
export const skill = (patch) => ({
  id: "tides",
  name: "Tide times",
  description: "Lists high and low water.",
  tags: ["sea"],
  ...patch,
});

export const card = (patch) => ({
  name: "Tide Agent",
  description: "Gives tide times for a named harbour.",
  supportedInterfaces: [iface()],
  version: "1.0.0",
  capabilities: { streaming: true },
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills: [skill()],
  ...patch,
});

/** A v1.0 card whose only interface is patched. */
export const at = (patch) => card({ supportedInterfaces: [iface(patch)] });
/** A v0.3 card, and the card that it becomes. */
export const v03 = (patch) => card({ supportedInterfaces: undefined, protocolVersion: "0.3.0", url: URL_A, ...patch });
/** What a plain fix makes of a v0.3 card. */
export const dual = (patch) => v03({ supportedInterfaces: [iface({ protocolVersion: "0.3" })], ...patch });
export const migrated = (patch) => card({ supportedInterfaces: [iface({ protocolVersion: "0.3" })], ...patch });

export const bearer = { httpAuthSecurityScheme: { scheme: "Bearer" } };
export const apiKey = (patch) => ({ apiKeySecurityScheme: { location: "header", name: "X-Api-Key", ...patch } });
export const machineFlow = {
  tokenUrl: "https://id.example.com/token",
  scopes: { read: "Read tides", write: "Add gauges" },
};
export const userFlow = {
  authorizationUrl: "https://id.example.com/auth",
  tokenUrl: "https://id.example.com/token",
  scopes: { read: "Read tides" },
};
export const oauth = (flows = { clientCredentials: machineFlow }) => ({ oauth2SecurityScheme: { flows } });
/** needs({ a: ["read"] }) is one v1.0 security requirement. */
export const needs = (scopes) => ({
  schemes: Object.fromEntries(Object.entries(scopes).map(([name, list]) => [name, { list }])),
});
export const secured = (scheme, scopes = [], patch) =>
  card({ securitySchemes: { auth: scheme }, securityRequirements: [needs({ auth: scopes })], ...patch });

const base64url = (data) => Buffer.from(data).toString("base64url");
/** Well formed, but signs nothing. */
export const signature = (header) => ({
  protected: base64url(JSON.stringify({ alg: "ES256", typ: "JOSE", kid: "k1", ...header })),
  signature: base64url(Buffer.alloc(64, 7)),
});

export const text = (value, indent = 2) => `${JSON.stringify(value, null, indent)}\n`;
