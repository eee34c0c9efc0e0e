import { generateKeyPairSync } from "node:crypto";
import { describe, expect, it } from "vitest";
import { apiKey, at, bearer, card, needs, secured, signature, text, v03 } from "../../../../../test/support/cards.js";
import { findingsIn } from "../../../../../test/support/findings.js";
import { githubToken, hex, jwt, random } from "../../../../../test/support/secrets.js";

const leaksIn = (value) => findingsIn(value).filter(({ rule }) => rule === "no-secrets");
const kindsIn = (value) => leaksIn(value).map(({ messageId }) => messageId);
const withParams = (params) => card({ capabilities: { extensions: [{ uri: "urn:example:x", params }] } });
const described = (description) => card({ description });

const key = random(24);
const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
const pem = privateKey.export({ type: "pkcs8", format: "pem" });

describe("provider tokens", () => {
  it.each([
    ["GitHub", githubToken],
    ["GitHub", `github_pat_${random(22)}_${random(59)}`],
    ["GitLab", `glpat-${random(20)}`],
    ["Anthropic", `sk-ant-api03-${random(95)}`],
    ["OpenAI", `sk-proj-${random(120)}`],
    ["OpenAI-style", `sk-${random(48)}`],
    ["Hugging Face", `hf_${random(34)}`],
    ["AWS", `AKIA${random(16, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")}`],
    ["Google", `AIza${random(35)}`],
    ["Slack", `xoxb-${random(12, "0123456789")}-${random(13, "0123456789")}-${random(24)}`],
    ["Slack", `https://hooks.slack.com/services/T0${hex(8)}/B0${hex(8)}/${random(24)}`],
    ["Slack", `xoxb-${"1234567890".repeat(2)}-${random(24)}`],
    ["Stripe", `sk_live_${random(24)}`],
    ["SendGrid", `SG.${random(22)}.${random(43)}`],
    ["Telegram", `https://api.telegram.org/bot${random(10, "0123456789")}:${random(35)}/getMe`],
    ["npm", `npm_${random(36)}`],
  ])("names %s", (provider, token) => {
    expect(leaksIn(described(`Call with ${token}.`))).toMatchObject([{ pointer: "/description", data: { provider } }]);
  });

  it("marks the token itself, however it is escaped", () => {
    const escaped = `\\u0067${githubToken.slice(1)}`;
    const source = text(described("Line\nTOKEN end")).replace("TOKEN", escaped);
    const [{ line, column, endColumn }] = leaksIn(source);
    expect(source.split("\n")[line - 1].slice(column - 1, endColumn - 1)).toBe(escaped);
  });

  it("reads keys, and the values that a duplicate key shadows", () => {
    expect(kindsIn(withParams({ [githubToken]: true }))).toEqual(["providerToken"]);
    expect(leaksIn(text(card()).replace("{", `{"name": "${githubToken}",`))).toMatchObject([{ pointer: "/name" }]);
  });

  it("misses none of a thousand random ones", () => {
    const tokens = Array.from({ length: 1000 }, (_, seed) => `ghp_${random(36, undefined, seed)}`);
    expect(tokens.filter((token) => leaksIn(described(token)).length !== 1)).toEqual([]);
  });
});

describe("other secrets", () => {
  it.each([
    ["a PEM key", "privateKey", withParams({ pem })],
    ["a PEM key as a list of lines", "privateKey", withParams({ pem: pem.split("\n") })],
    ["a PEM key that is escaped twice", "privateKey", withParams({ pem: pem.replaceAll("\n", "\\n") })],
    ["a private JWK", "privateKey", withParams({ keys: [privateKey.export({ format: "jwk" })] })],
    ["a symmetric JWK", "privateKey", withParams({ k: key, kid: "}", kty: "oct" })],
    ["a JWK inside a string", "privateKey", withParams({ jwk: JSON.stringify({ kty: "OKP", d: random(43) }) })],
    [
      "a private JWK in a signature",
      "privateKey",
      card({ signatures: [{ ...signature(), header: { jwk: { kty: "EC", d: random(43) } } }] }),
    ],
    ["a signed JWT", "jwt", described(`Authorization: Bearer ${jwt()}`)],
    ["a password in a URL", "inUrl", at({ url: "https://admin:hunter2@tides.example.com" })],
    ["a password with a slash and an at sign", "inUrl", withParams({ db: "postgres://app:a/b@9x@db.example.com/x" })],
    ["a password without a user", "inUrl", withParams({ cache: `redis://:${key}@cache.example.com` })],
    ["a token as the user", "inUrl", at({ url: `https://${key}@tides.example.com` })],
    ["a password in a gRPC address", "inUrl", at({ url: `app:${key}@tides.example.com:443`, protocolBinding: "GRPC" })],
    ["a key in the query", "inUrl", v03({ url: `https://tides.example.com/?v=1&api_key=${key}` })],
    ["a token in the query", "inUrl", card({ iconUrl: `https://example.com/a.png?token=${hex(32)}` })],
    ["a password for a database", "inUrl", withParams({ db: "jdbc:sqlserver://db;user=sa;password=Harbour26!;a=b" })],
    ["a function key", "inUrl", at({ url: `https://example.com/a2a?code=${random(54)}==` })],
    ["a signed URL", "inUrl", card({ iconUrl: `https://example.com/a.png?sv=2024&sig=${random(43)}%3D` })],
    [
      "a provider's token in the query, once",
      "providerToken",
      at({ url: `https://example.com/?token=${githubToken}` }),
    ],
    ["a value beside its declaration", "named", secured(apiKey({ value: "tides-prod-2026" }))],
    ["a value beside its wrapper", "named", secured({ ...apiKey(), key })],
    [
      "a value in a v0.3 scheme",
      "named",
      v03({ securitySchemes: { a: { type: "apiKey", in: "header", name: "K", "x-value": key } } }),
    ],
    ["a token beside a bearer scheme", "named", secured({ httpAuthSecurityScheme: { scheme: "Bearer", token: key } })],
    ["v0.1 credentials", "named", card({ authentication: { credentials: JSON.stringify({ apiKey: key }) } })],
    ["a client secret", "named", withParams({ client_secret: hex(32) })],
    ["a password", "named", withParams({ dbPassword: 'Tr0ub"4dor&3' })],
    ["a wallet's private key", "named", withParams({ privateKey: `0x${hex(64)}` })],
    ["a header as a pair", "named", withParams({ headers: [{ name: "X-Api-Key", value: key }] })],
    ["a header in prose", "named", described(`curl -H "X-Api-Key: ${key}"`)],
    ["a variable in prose", "named", described(`Set TIDES_API_KEY=${key} first.`)],
    ["a bearer token", "named", withParams({ Authorization: `Bearer ${key}` })],
    ["a header with another scheme", "named", withParams({ authorization: `token ${key}` })],
    ["a value under a telling name", "named", withParams({ auth: { value: key } })],
    ["a service's token", "named", withParams({ SLACK_TOKEN: key })],
    ["a short name for a password", "named", withParams({ db_pass: key })],
    ["a client secret that someone chose", "named", withParams({ clientSecret: "Harbour2026!" })],
    ["a key with symbols", "named", withParams({ apiKey: `${random(10)}!#${random(12)}` })],
    ["a UUID", "named", withParams({ apiKey: [8, 4, 4, 4, 12].map(hex).join("-") })],
    ["a key that someone chose, beside its declaration", "named", secured(apiKey({ apiKey: "tides-prod-2026" }))],
    ["a label in words", "named", described(`API key: \`${key}\``)],
    ["a key in a sentence", "named", described(`The API key is ${key}.`)],
    ["a key as an option", "named", described(`tides --api-key ${key}`)],
    ["a login for curl", "named", described(`curl -u admin:${key}`)],
    ["a basic login", "named", withParams({ Authorization: `Basic ${btoa(`admin:${key}`)}` })],
  ])("finds %s", (_, kind, value) => {
    expect(kindsIn(value)).toEqual([kind]);
  });
});

describe("what is no secret", () => {
  it.each([
    "Send Authorization: Bearer <token>, or X-Api-Key: YOUR_API_KEY.",
    "Bearer authentication/authorization, or Basic authentication. Password: see-the-documentation.",
    `ghp_${"x".repeat(36)} and ${["AKIA", "IOSFODNN7EXAMPLE"].join("")} and sk-ant-api03-put-the-key-from-the-console-in-here`,
    `Uses sk-learn-compatible-estimators-for-regression and task-${hex(32)}.`,
    "https://user:password@example.com, https://user:${PASSWORD}@example.com and https://user:<pass>@example.com",
    "https://example.com:8443/@tides, https://host:port/@me, https://[::1]/@a and ssh://git@example.com/repo",
    `https://foo:bar@example.com/playground#code=${random(80)}`,
    "mailto:ops@example.com or http://localhost:8080,ops@example.com",
    "https://example.com/?api_key={key}&token=USDC&key=high-water-mark&password=required&access_token=$TOKEN",
    `https://example.com/swap?token=0x${hex(40)}&page_token=${key}`,
    `https://storage.example.com/o/a.png?alt=media&token=${hex(32)}`,
    `https://${hex(32)}@o1.ingest.sentry.io/1`,
    `Takes a key that starts with ${pem.split("\n")[0]} and ends likewise.`,
    `amqp://guest:guest@localhost, https://id:client_secret@example.com, https://u:p@h or Basic ${btoa("admin:admin")}`,
    `docker://alpine:3.19@sha256:${hex(64)}, at://did:plc:${key}/a@b and enode://${hex(128)}@203.0.113.1:30303`,
    `Bearer ${jwt().slice(0, 20)}... or X-Api-Key: ak_${random(16)}… or Bearer JWT/RS256/ES256/PS256`,
    "https://example.com/?key=reports/2024/q1/01-02-03.pdf&api_key=demo1234&access_token=ACCESS_TOKEN_1",
    `ghp_${"1234567890abcdef".repeat(3)} and sk-${"abcdefghijklmnopqrstuvwxyz".repeat(2)}`,
    `Revoke API key ${key}, whose public key is ${random(44)}.`,
    `An unsigned token: ${jwt("")}`,
  ])("accepts prose %#", (description) => {
    expect(kindsIn(described(description))).toEqual([]);
  });

  it.each([
    [
      "public keys",
      withParams({
        jwk: publicKey.export({ format: "jwk" }),
        pem: publicKey.export({ type: "spki", format: "pem" }),
        publicKey: key,
        key,
      }),
    ],
    ["hashes and identifiers", withParams({ d: random(44), apiKeyHash: hex(64), keyId: key, value: key })],
    ["wallets", withParams({ token: `0x${hex(40)}`, sol: { token: random(44, "123456789ABCDEFGHJKabcdefghijk") } })],
    ["addresses under any name", withParams({ accessToken: `0x${hex(40)}`, token: `ibc/${hex(64)}` })],
    ["keys that others verify or encrypt with", withParams({ signingKey: key, encryptionKey: `${random(43)}=` })],
    ["lists of standards", withParams({ secret: "HS256/HS384/HS512", credentials: ["ISO27001-2022-SOC2-T2-v4"] })],
    ["a password's hash and type", withParams({ password: `$2b$12$${random(53)}`, dbPassword: "string(8-64)" })],
    ["the UUID of manuals", withParams({ apiKey: "123e4567-e89b-12d3-a456-426614174000" })],
    ["a publishable key", withParams({ apiKey: `pk_live_${key}` })],
    ["references", withParams({ password: "env:DB_PASSWORD_2", secret: "vault://kv/a1/b2/c3/d4", apiKey: "${KEY_1}" })],
    ["words", withParams({ password: "required", apiKey: "X-Api-Key", token: "Ed25519Signature2020" })],
    ["settings", withParams({ password: "min-8-chars", auth: { default: "oauth2-pkce", secret: "hmac-sha256" } })],
    ["a dummy beside a declaration", secured(apiKey({ value: "your-key-123", default: "TIDES_KEY_V2" }))],
    ["signatures", card({ signatures: [signature(), { signature: jwt() }] })],
    [
      "the scopes of a scheme named password",
      card({
        securitySchemes: { password: bearer },
        securityRequirements: [needs({ password: ["v2.read"] })],
        security: [{ password: ["tides.v2.read"] }],
      }),
    ],
  ])("accepts %s", (_, value) => {
    expect(kindsIn(value)).toEqual([]);
  });
});
