import { join } from "node:path";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import { ROOT } from "../../../../../test/support/folder.js";
import { cardsIn, findingsIn, fixedText, IMPORT, oldObject, requiring } from "./support.js";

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

/** The compiler's errors in each program, with the SDK's import led to the given package. */
function typeErrors(programs, sdk) {
  const texts = new Map(
    programs.map((text, index) => [
      join(ROOT, `program${index}.mts`).replaceAll("\\", "/"),
      text.replaceAll("@a2a-js/sdk", sdk),
    ]),
  );
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    lib: ["es5"],
    types: [],
    skipLibCheck: true,
    noEmit: true,
  };
  const settings = ts.convertCompilerOptionsFromJson(compilerOptions, ROOT).options;
  const host = ts.createCompilerHost(settings);
  host.readFile = (path) => texts.get(path) ?? ts.sys.readFile(path);
  const program = ts.createProgram([...texts.keys()], settings, host);
  return [...texts].flatMap(([path, text]) =>
    ts
      .getPreEmitDiagnostics(program, program.getSourceFile(path))
      .map(({ messageText }) => `${ts.flattenDiagnosticMessageText(messageText, "\n")}\n${text}`),
  );
}

it("turns code that compiles against SDK 0.3 into code that compiles against SDK 1.x", () => {
  const programs = Object.values(PROGRAMS);
  expect(typeErrors(programs, "a2a-sdk-0.3")).toEqual([]);
  expect(
    typeErrors(
      programs.map((text) => fixedText(text, options)),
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
    [typed({ ...BEARER, securitySchemes: "{ token: load() }" }), /scheme "token" is only known/],
    [typed({ ...BEARER, skills: "load()" }), /"skills" is only known/],
    [typed({ skills: "names.map((id) => ({ id }))" }), /"skills" is only known/],
    [typed({ skills: "skills" }, `${IMPORT}import { skills } from "./skills";`), /a skill is written in another file/],
    [typed({ skills: "skills" }, `${IMPORT}export const skills = [{ ${SKILL} }];`), /other code may use a skill/],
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
    [`${typed()}listen(new URL(card.url).port);`, /other code uses its "url"/],
    [`${typed()}res.json({ ...card, url });`, /makes a copy/],
    [`${typed()}enrich(card);`, /handed to code/],
  ])("case %#", (text, obstacle) => {
    const withSkills = { files: { ...options.files, "src/skills.ts": `export const skills = [{ ${SKILL} }];` } };
    expect(findingsIn(text, withSkills).find(({ rule }) => rule === "sdk-usage").message).toMatch(obstacle);
    expect(fixedText(text, withSkills)).toBe(text);
  });
});
