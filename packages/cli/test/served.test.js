import { gzipSync } from "node:zlib";
import { agentCardHandler } from "@a2a-js/sdk/server/express";
import express from "express";
import { describe, expect, it } from "vitest";
import { at, card, iface, text, URL_B } from "../../../test/support/cards.js";
import { makeCertificate } from "../../../test/support/certificate.js";
import { runCli } from "../../../test/support/cli.js";
import { findingsIn } from "../../../test/support/findings.js";
import { folderWith } from "../../../test/support/folder.js";
import { lacks } from "../../../test/support/programs.js";
import { answer, CARD_PATH, cardRoute, listen, redirect, serve } from "../../../test/support/server.js";
import { fetchCard } from "../../remote/src/served/index.ts";
import { resolveInput, resolveInputs } from "../src/inputs.ts";

const OLD_PATH = "/.well-known/agent.json";
const TOKEN = "tide-4f9a-keep-private";
const HEADER = [`X-Token: ${TOKEN}`];
const good = cardRoute(card());
const page = answer(200, { "content-type": "text/html" }, "<!doctype html><title>Sign in</title>");
const projectWith = (config = {}) => ({ folder: process.cwd(), config });

async function lintUrl(url, { header, config } = {}) {
  const input = resolveInput(url, projectWith(config), { header });
  const findings = findingsIn(await input.read(), config, input.file);
  return { name: input.name, findings, ids: findings.map(({ messageId }) => messageId) };
}

async function lintRoute(route, options) {
  const { origin } = await serve({ [CARD_PATH]: route });
  return lintUrl(origin, options);
}

describe("finding the card", () => {
  it.each([
    ["an origin", "", [CARD_PATH], CARD_PATH],
    ["a URL that ends in .json", "/cards/tides.json", ["/cards/tides.json", CARD_PATH], "/cards/tides.json"],
    ["a path, before the origin", "/tides/", [`/tides${CARD_PATH}`, CARD_PATH], `/tides${CARD_PATH}`],
    ["a path that is the card's own", "/agentCard/v1.0", ["/agentCard/v1.0", CARD_PATH], "/agentCard/v1.0"],
    ["a path that has no card", "/tides", [CARD_PATH], CARD_PATH],
    ["a path that looks like a host", "//tides.invalid", [CARD_PATH], CARD_PATH],
  ])("resolves %s", async (_, path, paths, expected) => {
    const { origin } = await serve(Object.fromEntries(paths.map((served) => [served, good])));
    expect(await lintUrl(origin + path)).toMatchObject({ name: origin + expected, findings: [] });
  });

  it.each([
    ["is not found", answer(404)],
    ["is forbidden, as in a storage bucket", answer(403)],
    ["gives a catch-all page", page],
  ])("lints agent.json and reports well-known-path when the current name %s", async (_, route) => {
    const { origin } = await serve({ [CARD_PATH]: route, [OLD_PATH]: good });
    expect(await lintUrl(origin)).toMatchObject({ name: origin + OLD_PATH, findings: [{ rule: "well-known-path" }] });
  });

  it("does not take another card when the server is in trouble", async () => {
    const { origin } = await serve({ [`/tides${CARD_PATH}`]: answer(503), [CARD_PATH]: good });
    await expect(lintUrl(`${origin}/tides`)).rejects.toThrow("503 Service Unavailable");
  });

  describe.each([`/tides${CARD_PATH}`, "/tides"])("when %s is barred", (path) => {
    it.each([
      ["401 Unauthorized", answer(401)],
      ["403 Forbidden", answer(403)],
      ["an HTML page", page],
      ["an HTML page", redirect("/login")],
    ])("stops at %s, and does not ask the origin", async (words, route) => {
      const { origin, requests } = await serve({ [path]: route, "/login": page, [CARD_PATH]: good });
      await expect(lintUrl(`${origin}/tides`)).rejects.toThrow(words);
      expect(requests.map((request) => request.path)).not.toContain(CARD_PATH);
    });
  });

  it.each([
    ["is not found", answer(404)],
    ["takes only POST", answer(405)],
    ["reports its health", answer(200, {}, '{"status":"ok"}')],
    ["greets", answer(200, {}, "Hello")],
    ["opens a stream", (_, response) => response.writeHead(200, { "content-type": "text/event-stream" }).write(":")],
  ])("says that it took the origin's card when the path %s", async (_, route) => {
    const { origin } = await serve({ "/a2a": route, [CARD_PATH]: good });
    const { name, caveat } = await fetchCard(new URL(`${origin}/a2a`), { headers: [] });
    expect(name).toBe(origin + CARD_PATH);
    expect(caveat).toContain("the origin's card was used");
  });

  it.each([[answer(200, {}, '{"status":"ok"}')], [answer(500)]])(
    "takes the URL as given, whatever lies under it (%#)",
    async (other) => {
      const { origin } = await listen((request, response) =>
        (request.url === "/v1/card" ? good : other)(request, response),
      );
      expect((await lintUrl(`${origin}/v1/card`)).findings).toEqual([]);
    },
  );

  it("lints a broken card at the path, and not the origin's", async () => {
    const { origin } = await serve({ "/v1/card": answer(200, {}, '{"name": '), [CARD_PATH]: good });
    expect((await lintUrl(`${origin}/v1/card`)).findings).toMatchObject([{ rule: "valid-json" }]);
  });

  it("asks for the CORS headers apart from the card", async () => {
    const route = (request, response) => {
      const { origin } = request.headers;
      const cors = { "access-control-allow-origin": origin, "access-control-allow-credentials": origin && "true" };
      cardRoute(card(), cors)(request, response);
    };
    const { origin, requests } = await serve({ [CARD_PATH]: route });
    const { cors } = (await fetchCard(new URL(origin), { headers: [] })).file.served;
    expect(cors).toEqual({ origin: "https://example.com", allowOrigin: "https://example.com", allowCredentials: true });
    expect(requests[0].headers.origin).toBeUndefined();
  });

  it("requests the card and nothing that it names", async () => {
    const other = await serve({});
    const naming = card({ supportedInterfaces: [iface({ url: other.origin })], iconUrl: `${other.origin}/icon.png` });
    const { origin, requests } = await serve({ [CARD_PATH]: cardRoute(naming) });
    await lintUrl(origin);
    expect(requests.map(({ path }) => path)).toEqual([CARD_PATH, CARD_PATH, CARD_PATH]);
    expect(other.requests).toEqual([]);
  });
});

describe("served-card", () => {
  it.each([
    [{ "content-type": "application/a2a+json; charset=utf-8" }, []],
    [{ "content-type": "text/html" }, ["wrongContentType"]],
    [{ "content-type": undefined }, ["noContentType"]],
    [{ "cache-control": "public, Max-Age=0" }, []],
    [{ "cache-control": "s-maxage=60" }, ["noMaxAge"]],
    [{ "cache-control": undefined, etag: undefined }, ["noMaxAge", "noEtag"]],
  ])("checks the headers %j", async (headers, expected) => {
    expect((await lintRoute(cardRoute(card(), headers))).ids).toEqual(expected);
  });

  const headers = { "content-type": "application/json", "cache-control": "max-age=60", etag: '"1"' };

  it("reports a server that ignores If-None-Match", async () => {
    expect((await lintRoute(answer(200, headers, text(card())))).ids).toEqual(["etagIgnored"]);
  });

  it("keeps the card when only the second request fails", async () => {
    const route = (request, response) =>
      request.headers["if-none-match"] ? response.destroy() : good(request, response);
    expect((await lintRoute(route)).ids).toEqual([]);
  });

  it("follows five redirects and reports them once, but not six", async () => {
    const hops = [1, 2, 3, 4, 5, 6].map((left) => [`/${left}.json`, redirect(`/${left - 1}.json`)]);
    const { origin } = await serve({ ...Object.fromEntries(hops), "/0.json": good });
    const { findings } = await lintUrl(`${origin}/5.json`);
    expect(findings).toMatchObject([{ messageId: "redirect", data: { url: `${origin}/0.json` } }]);
    await expect(lintUrl(`${origin}/6.json`)).rejects.toThrow("more than 5 times");
  });
});

describe("the client browser", () => {
  const ALLOW = "access-control-allow-origin";
  const echoingOrigin = (request, response) =>
    cardRoute(card(), { [ALLOW]: request.headers.origin })(request, response);

  it.each([
    ["any origin", cardRoute(card(), { [ALLOW]: "*" }), []],
    ["the origin that asks", echoingOrigin, []],
    ["no origin", good, ["error"]],
    ["a list of origins", cardRoute(card(), { [ALLOW]: "https://a.example.com, https://b.example.com" }), ["error"]],
  ])("checks a server that allows %s", async (_, route, expected) => {
    const { findings } = await lintRoute(route, { config: { clients: ["browser"] } });
    expect(findings.map(({ severity }) => severity)).toEqual(expected);
    for (const { message } of findings) expect(message).toContain("Access-Control-Allow-Origin");
  });
});

describe("no-private-host", () => {
  it.each([
    ["the host and port that served the card", (origin) => ({ url: `${origin}/a2a` }), []],
    ["another port of that host", () => ({ url: "http://127.0.0.1/a2a" }), ["otherPort"]],
    ["a gRPC port of that host", () => ({ url: "127.0.0.1:50051", protocolBinding: "GRPC" }), []],
    ["another private host", (origin) => ({ url: origin.replace("127.0.0.1", "localhost") }), ["loopback"]],
  ])("checks %s", async (_, interfaceAt, expected) => {
    const { origin } = await listen((request, response) => cardRoute(at(interfaceAt(origin)))(request, response));
    expect((await lintUrl(origin)).ids).toEqual(expected);
  });
});

describe("the JS SDK's card handler", () => {
  const serveWithSdk = (value, options) =>
    listen(express().use(CARD_PATH, agentCardHandler({ agentCardProvider: async () => value, ...options })));

  it("serves a card with no finding", async () => {
    const { origin } = await serveWithSdk(card());
    expect((await lintUrl(origin)).findings).toEqual([]);
  });

  it("is reported when its cache is off", async () => {
    const { origin } = await serveWithSdk(card(), { cache: { maxAge: 0 } });
    expect((await lintUrl(origin)).ids).toEqual(["noMaxAge"]);
  });

  it("is asked for the layout that the target names", async () => {
    const both = card({ supportedInterfaces: [iface(), iface({ url: URL_B, protocolVersion: "0.3" })] });
    const complete = { ...both, securitySchemes: {}, securityRequirements: [], signatures: [] };
    complete.capabilities = { extensions: [] };
    complete.skills = both.skills.map((skill) => ({
      ...skill,
      examples: [],
      inputModes: [],
      outputModes: [],
      securityRequirements: [],
    }));
    const { origin } = await serveWithSdk(complete, { legacyCompat: { enabled: true } });
    const urlFor = async (config) => JSON.parse(await resolveInput(origin, projectWith(config), {}).read()).url;
    expect(await urlFor({})).toBeUndefined();
    expect(await urlFor({ target: "dual" })).toBe(URL_B);
  });
});

describe("a URL that gives no card", () => {
  const bomb = gzipSync(`{"name":"${"a".repeat(2 ** 24)}"}`);

  it.each([
    ["an HTML page", page, "an HTML page"],
    ["a 401", answer(401), "401 Unauthorized. If the card is not meant to be public, send credentials with --header"],
    ["an answer without content", answer(204), "204 No Content"],
    ["a 404", answer(404), `404 Not Found for ${CARD_PATH} and ${OLD_PATH}`],
    ["a body that unpacks past the limit", answer(200, { "content-encoding": "gzip" }, bomb), "1 MiB"],
    ["a body that does not unpack", answer(200, { "content-encoding": "gzip" }, text(card())), "Content-Encoding"],
    ["a dropped connection", (_, response) => response.destroy(), "closed the connection"],
    ["a redirect to another scheme", redirect("data:application/json,{}"), "only http and https"],
  ])("names %s", async (_, route, words) => {
    await expect(lintRoute(route)).rejects.toThrow(words);
  });

  it("names both the URL that it asked for and the login page that it was sent to", async () => {
    const { origin } = await serve({ [CARD_PATH]: redirect("/login"), "/login": page });
    await expect(lintUrl(origin)).rejects.toThrow(
      `Cannot fetch ${origin}${CARD_PATH}: it redirects to ${origin}/login, which answers with an HTML page`,
    );
  });

  it("hints at a path when the origin asks for a login", async () => {
    await expect(lintRoute(answer(401))).rejects.toThrow("If the card is under a path");
  });

  it.each([
    ["headers", () => {}],
    ["the end of the body", (_, response) => response.write("{")],
  ])("times out while it waits for %s", async (_, route) => {
    const { origin } = await listen(route);
    const options = { headers: [], seconds: 0.1 };
    await expect(fetchCard(new URL(origin), options)).rejects.toThrow("timed out after 0.1 seconds");
  });

  it.skipIf(lacks("openssl"))("names a certificate that is not trusted, and a port without TLS", async () => {
    const [secure, plain] = [await serve({}, makeCertificate().tls), await serve({})];
    await expect(lintUrl(secure.origin)).rejects.toThrow("the certificate is not trusted");
    await expect(lintUrl(plain.origin.replace("http", "https"))).rejects.toThrow("TLS");
  });

  it.skipIf(lacks("openssl"))("does not follow https to http", async () => {
    const { tls, env } = makeCertificate();
    const plain = await serve({ [CARD_PATH]: good });
    const secure = await serve({ [CARD_PATH]: redirect(plain.origin + CARD_PATH) }, tls);
    const { status, stderr } = await runCli(folderWith(), [secure.origin], { env });
    expect({ status, requests: plain.requests }).toEqual({ status: 2, requests: [] });
    expect(stderr).toContain("from https to http");
  });
});

describe("credentials", () => {
  const tokensSeenBy = ({ requests }) => requests.map(({ headers }) => headers["x-token"]);

  it("go to the named origin, and to no request after a redirect has left it", async () => {
    const other = await listen((request, response) => redirect(`${named.origin}/back`)(request, response));
    const named = await serve({ [CARD_PATH]: redirect("/next"), "/next": redirect(other.origin), "/back": good });
    await lintUrl(named.origin, { header: HEADER });
    expect(tokensSeenBy(named)).toEqual([TOKEN, TOKEN, undefined, undefined, undefined]);
    expect(tokensSeenBy(other)).toEqual([undefined]);
  });

  it("are said to be refused, or withheld", async () => {
    const other = await listen(answer(401));
    await expect(lintUrl(other.origin, { header: HEADER })).rejects.toThrow("does not accept what --header sent");
    await expect(lintRoute(redirect(other.origin), { header: HEADER })).rejects.toThrow("--header was not sent");
  });

  it.each([TOKEN, `Bearer ${TOKEN}: x`, `X-Token: ${TOKEN}\nHost: x`, `${TOKEN}:`])(
    "are not quoted from %j",
    async (flag) => {
      const { message } = await resolveInputs([], projectWith(), { probe: true, header: [flag] }).catch(
        (error) => error,
      );
      expect(message).toBe(
        "Each header in --header must be 'NAME: VALUE' in ASCII. In a shell, make it one quoted argument.",
      );
    },
  );

  it.each([
    [`X-Token: ${TOKEN}`, redirect(`/${TOKEN}/card.json`)],
    [`X-Api-Key: ${TOKEN}`, cardRoute(card(), { "content-type": `text/${TOKEN}` })],
    [`Authorization: Bearer ${TOKEN}`, answer(200, {}, `unknown token ${TOKEN}`)],
    ["X-Access-Code: Zq8!vN3#pL0@wX7$", redirect(`/${encodeURIComponent("Zq8!vN3#pL0@wX7$")}`)],
    ["X-Api-Key: abc;defg;hijk", cardRoute(card({ version: "abc;defg;hijk" }))],
    [`X-Bf-Vk: ${TOKEN}`, cardRoute(card({ version: TOKEN }))],
    [`Cookie: theme=dark; session=${TOKEN}`, cardRoute(card({ description: TOKEN }))],
  ])("are not quoted from an answer that repeats %s", async (flag, route) => {
    const { message } = await lintRoute(route, { header: [flag] }).catch((error) => error);
    expect(message).toContain(`repeats the credential in the ${flag.split(":")[0]} header`);
    expect(message).not.toContain(TOKEN);
  });

  const BASE64 = "dGlk/ZS00+Zjlh==";

  it.each([
    ["percent-encoded", encodeURIComponent(BASE64)],
    ["percent-encoded twice", encodeURIComponent(encodeURIComponent(BASE64))],
    ["percent-encoded in part, beside a stray sign", `100% ${BASE64.replace("/", "%2f")}`],
    ["with an escaped slash", BASE64.replace("/", "\\/")],
    ["with Unicode escapes", BASE64.replace("+", "\\u002B")],
  ])("are not quoted from an answer that repeats them %s", async (_, echo) => {
    const header = [`Authorization: Bearer ${BASE64}`];
    const route = answer(200, {}, text(card({ version: "ECHO" })).replace("ECHO", echo));
    await expect(lintRoute(route, { header })).rejects.toThrow("repeats the credential");
  });

  it("are told apart from what a card may hold anyway", async () => {
    const header = [
      "X-Tenant: tides.example.com",
      "X-Region: europe-north-1",
      `Authorization: Negotiate ${TOKEN}`,
      `Cookie: tide_session=${TOKEN}`,
    ];
    const route = cardRoute(card({ description: "In europe-north-1, takes Negotiate, or the cookie tide_session." }));
    expect((await lintRoute(route, { header })).findings).toEqual([]);
  });

  it("are not quoted from a URL", async () => {
    const { origin } = await serve({ [`/card.json?k=${TOKEN}`]: good });
    expect((await lintUrl(`${origin}/card.json?k=${TOKEN}`)).name).toBe(`${origin}/card.json?…`);
    await expect(lintUrl(origin.replace("//", `//me:${TOKEN}@`))).rejects.toThrow(
      `Cannot fetch ${origin}/: the URL holds credentials, which belong in a header.`,
    );
  });
});

describe("the command line", () => {
  const lowerCase = cardRoute(at({ protocolBinding: "jsonrpc" }));

  it("runs every rule on a URL beside a file, and prints no header", async () => {
    const { origin } = await serve({ [CARD_PATH]: lowerCase });
    const args = ["a.json", origin, "--header", ...HEADER, "--json"];
    const { status, stdout, stderr } = await runCli(folderWith({ "a.json": card() }), args);
    expect(status).toBe(1);
    expect(JSON.parse(stdout).files).toMatchObject([
      { path: "a.json", findings: [] },
      { path: origin + CARD_PATH, findings: [{ rule: "binding-case" }] },
    ]);
    expect(stdout + stderr).not.toContain(TOKEN);
  });

  it("names the address that answered, even for a clean card", async () => {
    const { origin } = await serve({ [CARD_PATH]: cardRoute(card()) });
    const { stdout, stderr } = await runCli(folderWith(), [`${origin}/team`, "--quiet"]);
    expect(stdout).toContain(`Fetched ${origin}${CARD_PATH}`);
    expect(stderr).toContain("the origin's card was used");
  });

  it("does not print the token of an unquoted header", async () => {
    const { origin } = await serve({});
    const { status, stderr } = await runCli(folderWith(), [origin, "--header", "Authorization:Bearer", TOKEN]);
    expect([status, stderr.includes(TOKEN), stderr.includes("quoted")]).toEqual([2, false, true]);
  });

  it("shows the drift between a file and a URL", async () => {
    const { origin, requests } = await serve({ [CARD_PATH]: cardRoute(at({ protocolBinding: "HTTP+JSON" })) });
    const args = ["diff", "a.json", origin, "--header", ...HEADER];
    const { status, stdout } = await runCli(folderWith({ "a.json": card() }), args);
    expect({ status, token: requests[0].headers["x-token"] }).toEqual({ status: 1, token: TOKEN });
    expect(stdout).toContain("interface-removed");
  });

  it("refuses --fix on a URL, but shows a dry run", async () => {
    const { origin } = await serve({ [CARD_PATH]: lowerCase });
    await expect(resolveInputs([origin], projectWith(), { fix: true })).rejects.toThrow("--fix cannot write to a URL");
    const { stdout } = await runCli(folderWith(), [origin, "--fix", "--dry-run"]);
    expect(stdout).toContain('+      "protocolBinding": "JSONRPC"');
  });

  it("refuses --header without a URL", async () => {
    await expect(resolveInputs(["a.json"], projectWith(), { header: HEADER })).rejects.toThrow("--header is for URLs");
  });
});
