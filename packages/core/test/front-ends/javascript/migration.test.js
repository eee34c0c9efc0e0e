import { describe, expect, it } from "vitest";
import { edit } from "../code/harness.js";
import { typeErrors } from "./compiler.js";
import { cardsIn, findingsIn, fixedText, IMPORT, object, oldObject, requiring } from "./support.js";

const options = { files: requiring("^1.0.0") };
const importing = (...names) => `import type { ${["AgentCard", ...names].join(", ")} } from "@a2a-js/sdk";\n`;
const typed = (changes, before = IMPORT) => `${before}\nexport const card: AgentCard = ${oldObject(changes)};\n`;
const BEARER = { securitySchemes: `{ token: { type: "http", scheme: "Bearer" } }`, security: `[{ token: [] }]` };
const SKILL = `id: "a", name: "A", description: "Does a.", tags: ["a"]`;
const URL = `"https://tides.example.com/a2a"`;

const FORMATTED = `import type { AgentCard } from '@a2a-js/sdk';

export const build = (base: string): AgentCard => ({
    protocolVersion: '0.3.0',
    name: 'Tide Agent',
    description: 'Gives tide times.',
    // Behind the proxy.
    url: \`\${base}/a2a\`, // No slash at the end.
    preferredTransport: 'HTTP+JSON',
    version: '1.0.0',
    capabilities: { streaming: true, stateTransitionHistory: false },
    supportsAuthenticatedExtendedCard: true,
    securitySchemes: { key: { type: 'apiKey', in: 'header', name: 'X-Key' } },
    security: [{ key: [] }],
    defaultInputModes: ['text/plain'],
    defaultOutputModes: ['text/plain'],
    skills: [
        {
            id: 'tides',
            name: 'Tide times',
            description: 'Lists high water.',
            tags: ['sea'] // For the search.
        }
    ]
});
`;

const PROGRAMS = {
  "a plain card": typed(),
  "a formatted card": FORMATTED,
  "a card on one line": typed(BEARER).replace(/\n +/g, " "),
  "fields that are undefined": typed({
    security: "undefined",
    securitySchemes: "undefined",
    additionalInterfaces: "undefined",
    skills: `[{ ${SKILL}, examples: undefined }]`,
  }),
  "empty capabilities": typed({ capabilities: "{}", supportsAuthenticatedExtendedCard: "false" }),
  "only an old capability": typed({ capabilities: "{ stateTransitionHistory: true }" }),
  "an extension": typed({ capabilities: `{ extensions: [{ uri: "https://example.com/x" }] }` }),
  "shorthand keys": typed(BEARER, `${IMPORT}declare const url: string;\nconst security = [{ token: [] }];`)
    .replace(`url: ${URL}`, "url")
    .replace("security: [{ token: [] }]", "security"),
  "a transport that may be unset": typed(
    { preferredTransport: "transport" },
    `${IMPORT}declare const transport: string | undefined;`,
  ),
  "additional interfaces": typed({
    additionalInterfaces: `[{ url: "https://tides.example.com/rest", transport: "HTTP+JSON" }, { url: ${URL}, transport: "JSONRPC" }]`,
  }),
  "interfaces in a constant": typed(
    { additionalInterfaces: "more" },
    `${importing("AgentInterface")}const more: AgentInterface[] = [{ url: "tides.example.com:443", transport: "GRPC" }];`,
  ),
  "each type of scheme": typed({
    securitySchemes: `{
      code: { type: "oauth2", flows: { authorizationCode: { authorizationUrl: ${URL}, tokenUrl: ${URL}, scopes: { read: "Reads." } } } },
      oidc: { type: "openIdConnect", openIdConnectUrl: ${URL} },
      cert: { type: "mutualTLS" },
    }`,
    security: `[{ code: ["read"], cert: [] }, {}]`,
    skills: `[{ ${SKILL}, security: [{ oidc: [] }] }]`,
  }),
  "constants with and without types": typed(
    {
      securitySchemes: "{ cert, token, key }",
      security: "[{ cert: [] }]",
      capabilities: "capabilities",
      skills: "[skill]",
      supportsAuthenticatedExtendedCard: "true",
    },
    `${importing("AgentSkill", "MutualTLSSecurityScheme", "SecurityScheme")}const cert: MutualTLSSecurityScheme = { type: "mutualTLS" };
const token: SecurityScheme = { type: "http", scheme: "Bearer" };
const key = { type: "apiKey", in: "header", name: "X-Key" } as const;
const capabilities = { streaming: true } as const;
const skill: AgentSkill = { ${SKILL} };`,
  ),
  "a scheme without a type": typed(
    { ...BEARER, securitySchemes: "schemes" },
    `${IMPORT}const schemes = { token: { type: "http" as const, scheme: "Bearer" } };`,
  ),
  "types that 1.x lacks": typed(
    { preferredTransport: `"JSONRPC" as TransportProtocol` },
    importing("TransportProtocol"),
  ),
  "skills that other code supplies": typed(
    { skills: "load()" },
    `${importing("AgentSkill")}declare function load(): AgentSkill[];`,
  ),
  "a part that is spread in": `${IMPORT}const common = ${oldObject({ name: undefined })};\nexport const card: AgentCard = { ...common, name: "Tides" };`,
  "two cards with a skill in common": `${typed({ ...BEARER, skills: "[skill]" }, `${IMPORT}const skill = { ${SKILL}, security: [{ token: [] }] };`)}export const other: AgentCard = ${oldObject({ ...BEARER, skills: "[skill]" })};`,
  "two cards with an import in common": `${typed({ preferredTransport: `"JSONRPC" as TransportProtocol` }, importing("TransportProtocol"))}export const other: AgentCard = ${oldObject()};`,
  "an extended card": `${typed(BEARER)}export const extended: AgentCard = { ...card, url: "https://tides.example.com/more", skills: [...card.skills, { ${SKILL} }] };`,
};

it("turns code that compiles against SDK 0.3 into code that compiles against SDK 1.x", () => {
  const programs = Object.values(PROGRAMS);
  expect(typeErrors(programs, "a2a-sdk-0.3")).toEqual([]);
  expect(
    typeErrors(
      programs.flatMap((text) => ["1.0", "dual"].map((target) => fixedText(text, { ...options, config: { target } }))),
      "@a2a-js/sdk",
    ),
  ).toEqual([]);
});

it.each(Object.entries(PROGRAMS))("leaves no error and no old field in %s", (_, text) => {
  const migrated = fixedText(text, options);
  expect(
    findingsIn(migrated, options).filter(({ severity, fixable }) => severity === "error" || fixable),
    migrated,
  ).toEqual([]);
  expect(cardsIn(migrated, options).map(({ layout }) => layout)).toEqual(cardsIn(text, options).map(() => "1.0"));
});

it.each(["\n", "\r\n"])("keeps the quotes, the comments and the layout", (lineEnd) => {
  expect(fixedText(FORMATTED.replaceAll("\n", lineEnd), options)).toBe(
    `import type { AgentCard } from '@a2a-js/sdk';

export const build = (base: string): AgentCard => ({
    name: 'Tide Agent',
    description: 'Gives tide times.',
    // Behind the proxy.
    supportedInterfaces: [
        {
            url: \`\${base}/a2a\`,
            protocolBinding: 'HTTP+JSON',
            protocolVersion: '1.0',
            tenant: '',
        },
    ], // No slash at the end.
    version: '1.0.0',
    capabilities: { streaming: true, extensions: [], extendedAgentCard: true },
    securitySchemes: { key: { scheme: { $case: 'apiKeySecurityScheme', value: { location: 'header', name: 'X-Key', description: '' } } } },
    securityRequirements: [{ schemes: { key: { list: [] } } }],
    defaultInputModes: ['text/plain'],
    defaultOutputModes: ['text/plain'],
    skills: [
        {
            id: 'tides',
            name: 'Tide times',
            description: 'Lists high water.',
            tags: ['sea'], // For the search.
            examples: [],
            inputModes: [],
            outputModes: [],
            securityRequirements: []
        }
    ],
    provider: undefined,
    signatures: []
});
`.replaceAll("\n", lineEnd),
  );
});

it("says that the rest of the program has its own migration", () => {
  expect(findingsIn(typed(), options).find(({ rule }) => rule === "sdk-usage").afterFix).toMatch(/rest of the program/);
});

it.each(["^0.3.5", ">=0.3.0"])("migrates nothing under %s", (range) => {
  expect(fixedText(typed(), { files: requiring(range), config: { target: "1.0", migrateTo: "1.0" } })).toBe(typed());
});

describe("names the obstacle, and changes nothing", () => {
  const flow = `{ tokenUrl: ${URL}, scopes: {} }`;

  it.each([
    [typed({ ...BEARER, security: "load()" }), /"security" is only known at run time/],
    [typed({ ...BEARER, securitySchemes: "{ token: load() }" }), /"token" is only known/],
    [typed({ ...BEARER, skills: "load()" }), /"skills" is only known/],
    [typed({ skills: "names.map((id) => ({ id }))" }), /"skills" is only known/],
    [typed({ skills: "skills" }, `${IMPORT}import { skills } from "./skills";`), /"skills" is written in another file/],
    [typed({ skills: "beta ? all : []" }, `${IMPORT}const all = [{ ${SKILL} }];`), /"skills" is only known/],
    [
      typed({ ...BEARER, security: "all" }, `${IMPORT}const all: AgentCard["security"] = [{ token: [] }];`),
      /type that would not fit/,
    ],
    [
      typed({
        securitySchemes: `{ login: { type: "oauth2", flows: { clientCredentials: ${flow}, password: ${flow} } } }`,
      }),
      /several OAuth flows/,
    ],
    [typed().replace("  name:", "  ...load(),\n  name:"), /a spread/],
    [
      typed({}, `${IMPORT}const base = { url: "" };`).replace("  name:", "  ...base,\n  name:"),
      /"url" and what belongs with it/,
    ],
    [`${typed()}export const other: AgentCard = ${oldObject({ security: "load()" })};`, /migrated together/],
  ])("case %#", (text, obstacle) => {
    const withSkills = { files: { ...options.files, "src/skills.ts": `export const skills = [{ ${SKILL} }];` } };
    expect(findingsIn(text, withSkills).find(({ rule }) => rule === "sdk-usage").message).toMatch(obstacle);
    expect(fixedText(text, withSkills)).toBe(text);
  });
});

describe("other code", () => {
  const HANDLER = `import { DefaultRequestHandler } from "@a2a-js/sdk/server";`;
  const text = typed({ ...BEARER, capabilities: "{ streaming: true, stateTransitionHistory: true }" });
  const withMain = (code) => ({
    files: { ...options.files, "src/main.ts": `${HANDLER} import { card } from "./card";\n${code}` },
  });
  const migrationIn = (...input) => findingsIn(...input).find(({ rule }) => rule === "sdk-usage");

  it.each([
    "listen(new URL(card.url).port);",
    "card.url = process.env.PUBLIC_URL;",
    "if (card.security?.length) app.use(login);",
    `if ("security" in card) app.use(login);`,
    "const { preferredTransport = 'JSONRPC' } = card;",
    "check(card.securitySchemes.token.scheme);",
    "card.securitySchemes = {};",
    "for (const skill of card.skills) guard(skill.security);",
    "show(card.skills[0].examples ?? samples);",
    "if (card.capabilities.stateTransitionHistory) record();",
    "res.json({ ...card, url });",
    "serve(JSON.parse(JSON.stringify(card)).url);",
    "enrich(card);",
    "const body = JSON.stringify(card);",
    "app.get(process.env.CARD_AT, (request, response) => response.json(card));",
    "console.log({ ...card, ...{ url } });",
    "const handler = new DefaultRequestHandler(card); listen((await handler.getAgentCard()).url);",
  ])("holds the migration back, which the editor still offers: %s", (code) => {
    const { fixable, heldBack, suggestions } = migrationIn(text, withMain(code));
    expect(fixable).toBe(false);
    expect(heldBack.explanation).toContain("src/main.ts:2");
    expect(suggestions[0].fix.text).toContain("supportedInterfaces");
  });

  it.each([
    "console.log(card.name, card);",
    "console.log(JSON.stringify(card));",
    "if (card.capabilities.streaming) start(card.version);",
    "const ids = card.skills.map((skill) => skill.id);",
    `if ("iconUrl" in card) start();`,
    "new DefaultRequestHandler(card, store, executor);",
  ])("holds nothing back: %s", (code) => {
    expect(migrationIn(text, withMain(code))).toMatchObject({ fixable: true });
  });

  it.each([
    [`card.url = "https://tides.example.com/b";`, ""],
    [`card.security = [];`, ""],
    [`export const other = ${object({ securitySchemes: "schemes" })};`, `const schemes = ${BEARER.securitySchemes};`],
  ])("of the card's own file holds it back too: %s", (after, before) => {
    const program = typed(before ? { securitySchemes: "schemes" } : {}, IMPORT + before) + after;
    expect(migrationIn(program, options)).toMatchObject({ fixable: false, heldBack: { reason: "shared" } });
  });
});

it.each([
  ["process.env.A || process.env.B", '(process.env.A || process.env.B) ?? "JSONRPC"'],
  ['fast ? "GRPC" : process.env.B', '(fast ? "GRPC" : process.env.B) ?? "JSONRPC"'],
  ['process.env.A ?? "GRPC"', 'process.env.A ?? "GRPC"'],
])("the transport %s becomes %s", (preferredTransport, binding) => {
  expect(fixedText(typed({ preferredTransport }), options)).toContain(`protocolBinding: ${binding},\n`);
});

it("leaves an error where the migrated card's server is a class that 1.x lacks", () => {
  const migrated = fixedText(
    typed({}, `${IMPORT}import { A2AExpressApp } from "@a2a-js/sdk/server/express";`),
    options,
  );
  expect(findingsIn(migrated, options)).toMatchObject([{ message: expect.stringContaining("has no A2AExpressApp") }]);
});

describe.each([
  ["no other interface", {}],
  ["another", { additionalInterfaces: `[{ url: "https://tides.example.com/rest", transport: "HTTP+JSON" }]` }],
])("with %s", (_, changes) => {
  const PLAIN = `"http://tides.harbour.dev/a2a"`;
  const COMMENT = "// agent-card-lint-ignore require-https: the mesh adds TLS";

  it.each([`url: ${PLAIN}, ${COMMENT}`, `${COMMENT}\n  url: ${PLAIN},`])(
    "keeps a suppression with its value",
    (url) => {
      const text = edit(typed(changes), `url: ${URL},`, url);
      for (const target of ["1.0", "dual"]) {
        const settings = { ...options, config: { target } };
        const migrated = fixedText(text, settings);
        expect(findingsIn(migrated, settings), migrated).toEqual([]);
        expect(migrated.split("agent-card-lint-ignore").length).toBe(migrated.split(PLAIN).length);
        expect(migrated).not.toMatch(/ $/m);
      }
    },
  );

  it("lists each interface for v0.3 too under a dual target", () => {
    const [{ value }] = cardsIn(fixedText(typed(changes), { ...options, config: { target: "dual" } }), options);
    const urlsOf = (version) =>
      value.supportedInterfaces.filter(({ protocolVersion }) => protocolVersion === version).map(({ url }) => url);
    expect(urlsOf("1.0")).toHaveLength(1 + Object.keys(changes).length);
    expect(urlsOf("0.3")).toEqual(urlsOf("1.0"));
  });
});
