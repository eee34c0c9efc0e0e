/** Something in a card that clients treat differently. Each profile says what its client does about it. */
interface Quirk {
  /** What the card has, as the compatibility table says it. Markdown. */
  title: string;
  remedy: string;
  /** What the client will do, as the rest of a sentence about it, where its reaction does not say enough. */
  effect?: string;
  /** Set where the card is right, and no form that the specification allows would work. */
  isClientBug?: true;
}

const RIGHT_TYPE = "Give it the right type";
const NO_NULL = "Remove the null";
const ADD_IT = "Add it";
const ADD_REQUIREMENTS = `List them in "securityRequirements"; the target "dual" keeps both forms`;

export const QUIRKS = {
  byteOrderMark: { title: "A byte order mark", remedy: "Save the file without one" },
  missingField: { title: "A required field left out, or an extension's `uri`", remedy: ADD_IT },
  missingCapabilities: { title: "No `capabilities`", remedy: ADD_IT },
  wrongScalar: { title: "Another type for a string or a boolean", remedy: RIGHT_TYPE },
  wrongContainer: { title: "Another type for a list or an object", remedy: RIGHT_TYPE },
  textForObject: { title: "Text for an object, such as `provider`", remedy: RIGHT_TYPE },
  wrongParams: { title: "`params` that are no object", remedy: RIGHT_TYPE },
  nullSkills: { title: '`"skills": null`', remedy: "List the skills" },
  nullRequired: { title: "Null for another required field", remedy: "Give it a value" },
  nullObject: { title: "Null among objects, in a list or a map", remedy: NO_NULL },
  nullText: { title: "Null among strings, or for the scopes of a requirement", remedy: NO_NULL },
  nullInterface: { title: "A null interface, anywhere in the list", remedy: NO_NULL },
  nullBeforeChoice: { title: "A null interface before the one that it picks", remedy: NO_NULL },
  noBinding: { title: "Any interface without a string in `protocolBinding`", remedy: "Name its binding" },
  oldInterface: {
    title: "The interface that it picks has a 0.x version",
    effect: "will speak 1.0 to a server that expects an older version",
    remedy: `List an interface of version "1.0" before it`,
  },
  newInterface: {
    title: "The top-level `url` is declared only at 1.x",
    effect: "will speak 0.3 to a server that may not know it",
    remedy: `Serve 0.3 there too, and list it as an interface of version "0.3"`,
  },
  brokenOldInterface: {
    title: "A wrong type in `preferredTransport` or `additionalInterfaces`, or an entry without `transport`",
    remedy: `Name each binding with a string`,
  },
  noPreferredTransport: {
    title: "No `preferredTransport`, and no other interface that it can use",
    effect: "will find no usable interface",
    remedy: `Add "preferredTransport", such as "JSONRPC"`,
  },
  noTopLevelUrl: {
    title: "`additionalInterfaces` without a top-level `url`",
    effect: "will find no usable interface",
    remedy: `Name the JSON-RPC endpoint in "url"`,
  },
  noCardVersion: { title: "No top-level `protocolVersion`", remedy: `Add "protocolVersion": "0.3.0"` },
  oddCardVersion: {
    title: "A top-level `protocolVersion` other than 1.0 or 0.3",
    remedy: "Upgrade the server to 0.3 or 1.0, and declare that",
  },
  notJsonRpc: { title: "The interface that it picks is not `JSONRPC`", remedy: `List a "JSONRPC" interface first` },
  firstNotRest: {
    title: "The first interface is not `HTTP+JSON`",
    remedy: `List an "HTTP+JSON" interface of version "1.0" first`,
  },
  insecureInterface: {
    title: "Any interface that is neither https nor on loopback, such as gRPC's `host:port`",
    remedy: "Serve it over https, or leave it out of this card",
  },
  otherOrigin: {
    title: "Any interface on another scheme, host or port than the card",
    remedy: "Serve the card and all its interfaces on one scheme, host and port",
  },
  tenantInUrl: {
    title: "A `tenant` on the interface that it picks",
    effect: "will append it to the JSON-RPC URL",
    remedy: "Check that the server answers under that path too",
    isClientBug: true,
  },
  oddTenant: {
    title: "A `tenant` with a character outside `/a-zA-Z0-9_.-`",
    remedy: `Use only letters, digits, "/", "_", "." and "-"`,
  },
  repeatedExtension: { title: "Two extensions with one `uri`", remedy: "Keep one" },
  unnamedExtension: { title: "A required extension without a `uri`", remedy: ADD_IT },
  badAddress: { title: "The interface that it picks has no absolute URL", remedy: "Write the whole URL" },
  oldScheme: {
    title: "A scheme in the v0.3 form only",
    remedy: `Add its v1.0 wrapper; the target "dual" keeps both forms`,
  },
  newScheme: { title: "A scheme in the v1.0 form only", remedy: `Add its v0.3 form; the target "dual" keeps both` },
  emptyScheme: { title: "A scheme with no wrapper that it knows", remedy: "Wrap its fields as v1.0 says" },
  oddSchemeType: { title: "A scheme with an unknown `type`", remedy: `Write a v0.3 type, such as "http" or "apiKey"` },
  severalWrappers: { title: "A scheme with two wrappers", remedy: "Declare one scheme for each" },
  noFlow: { title: "An OAuth scheme with no flow", remedy: "Add one" },
  severalFlows: { title: "An OAuth scheme with two flows", remedy: "Declare one scheme for each flow" },
  deprecatedFlow: {
    title: "An `implicit` or `password` flow",
    remedy: `Offer "authorizationCode", "clientCredentials" or "deviceCode" instead`,
  },
  deviceCodeOnly: { title: "An OAuth scheme with only `deviceCode`", remedy: "Offer a flow that v0.3 knows instead" },
  noKeyLocation: {
    title: "An API key without `location` (`in`, in v0.3)",
    remedy: "Say where a request carries the key",
  },
  oddKeyLocation: { title: "An API key with an unknown `location`", remedy: `Write "header", "query" or "cookie"` },
  oldRequirements: { title: "The card's requirements only in `security`", remedy: ADD_REQUIREMENTS },
  oldSkillRequirements: { title: "A skill's requirements only in `security`", remedy: ADD_REQUIREMENTS },
  newRequirements: {
    title: "Requirements only in `securityRequirements`",
    remedy: `List them in "security" too; the target "dual" keeps both forms`,
  },
  flatRequirements: {
    title: "A v0.3 `security` beside a first scheme without `type`",
    remedy: `Give each scheme its v0.3 form too; the target "dual" keeps both forms`,
  },
  shadowedRequirements: { title: "An empty `securityRequirements` beside `security`", remedy: ADD_REQUIREMENTS },
  overwrittenRequirements: {
    title: "An empty `security` beside `securityRequirements`",
    remedy: "Make the two agree, or remove it",
  },
  unreadSecurity: { title: "A security key in a spelling that it does not read", remedy: "Spell it in camelCase" },
  unwrappedRequirement: { title: "A requirement without `schemes`", remedy: `Move it into "schemes"` },
  bareScopes: { title: "Scopes as a bare list", remedy: `Write { "list": […] }` },
  scopeObject: {
    title: 'Scopes as `{ "list": […] }`, the form of the specification',
    remedy: "Keep this form, since other clients refuse a bare list, and try a newer release of the client",
    isClientBug: true,
  },
  signedSchemes: {
    title: "Signatures and `securitySchemes`",
    effect: "will reject a correct signature, because its resolver's result loses the schemes when it is verified",
    remedy: "Have callers verify the card's raw JSON",
    isClientBug: true,
  },
  notProxied: {
    title: "Extensions, push notifications, `extendedAgentCard` or a `tenant`",
    effect: "will leave that out of the card that it serves",
    remedy: "Callers that rely on it must reach the agent directly",
    isClientBug: true,
  },
  redirectedCard: {
    title: "A redirect in answer to the request for the card",
    effect: "will fail to fetch it",
    remedy: "Serve the card without a redirect, or publish the final URL",
  },
  noCors: {
    title: "No valid `Access-Control-Allow-Origin` for a page on another origin",
    effect: "will not let the page read it",
    remedy: `Send "Access-Control-Allow-Origin: *", or ignore this finding if the server allows only listed origins`,
  },
  wildcardWithCredentials: {
    title: "`Access-Control-Allow-Origin: *` where credentials are allowed",
    effect: "will refuse that answer to a request with cookies",
    remedy: "Send the page's own origin, or stop allowing credentials",
    isClientBug: true,
  },
  corsUnseen: { title: "CORS headers that were not seen, or that name another origin", remedy: "Lint the card's URL" },
} satisfies Record<string, Quirk>;

export type QuirkId = keyof typeof QUIRKS;

export const quirkOf = (id: QuirkId): Quirk => QUIRKS[id];
