import { describe, expect, it } from "vitest";
import { startAgent, TOKEN } from "../../../test/support/agent.js";
import { card } from "../../../test/support/cards.js";
import { makeCertificate } from "../../../test/support/certificate.js";
import { runCli } from "../../../test/support/cli.js";
import { folderWith } from "../../../test/support/folder.js";
import { lacks } from "../../../test/support/programs.js";
import { CARD_PATH } from "../../../test/support/server.js";

const LOGIN = ["--header", `Authorization: Bearer ${TOKEN}`];
const claimingStreams = {
  bindings: ["JSONRPC"],
  serve: (honest) => ({ ...honest, capabilities: { streaming: true } }),
};

describe("--probe", () => {
  it.skipIf(lacks("openssl"))("confirms an honest agent at a URL, with gRPC over TLS on an allowed port", async () => {
    const { tls, env } = makeCertificate();
    const { origin, urls } = await startAgent({ tls, auth: "bearer", streaming: true, extendedAgentCard: true });
    const args = [origin, "--probe", "--allow-origin", `https://${urls.GRPC}`, ...LOGIN, "--strict"];
    const { status, stdout } = await runCli(folderWith(), args, { env });
    const outcome =
      "confirmed binding, version, authentication and extendedAgentCard; streaming: the server accepted the request.";
    for (const [binding, url] of Object.entries(urls)) expect(stdout).toContain(`${binding} 1.0 at ${url}: ${outcome}`);
    expect(status).toBe(0);
  });

  it.skipIf(lacks("openssl"))("names a gRPC certificate that is not trusted", async () => {
    const { origin, urls } = await startAgent({ tls: makeCertificate().tls, bindings: ["GRPC"] });
    const { stdout } = await runCli(folderWith(), [origin, "--probe", "--allow-origin", urls.GRPC]);
    expect(stdout).toContain("the certificate is not trusted");
  });

  it.each([
    ["json", /"confirmed": \[\s+"binding",\s+"version",\s+"authentication"\s+\]/],
    ["sarif", /"level": "note",\s+"message": \{\s+"text": "a.json:\d+: JSONRPC 1.0 at \S+ confirmed binding/],
    ["github", /^::notice .*JSONRPC 1.0 at \S+ confirmed binding/m],
    ["junit", /<testcase name="JSONRPC 1.0 at \S+ confirmed binding/],
  ])("reports a file's false claim, and what was confirmed, as %s", async (format, confirmation) => {
    const { card: served, origin } = await startAgent(claimingStreams);
    const args = ["a.json", "--probe", "--allow-origin", origin, ...LOGIN, "--format", format];
    const { status, stdout } = await runCli(folderWith({ "a.json": served }), args);
    expect(status).toBe(1);
    expect(stdout).toContain("capabilities-match-server");
    expect(stdout).toMatch(confirmation);
    expect(stdout).not.toContain(TOKEN);
  });

  it("calls nobody for a file alone, and says so", async () => {
    const { card: served, origin, requests } = await startAgent(claimingStreams);
    const { status, stdout } = await runCli(folderWith({ "a.json": served }), ["a.json", "--probe"]);
    expect({ status, requests }).toEqual({ status: 0, requests: [] });
    expect(stdout).toContain(`name ${origin} in --allow-origin`);
  });

  it("is off unless it is given", async () => {
    const { origin, requests } = await startAgent(claimingStreams);
    const { status } = await runCli(folderWith(), [origin]);
    expect({ status, paths: new Set(requests.map(({ path }) => path)) }).toEqual({
      status: 0,
      paths: new Set([CARD_PATH]),
    });
  });

  it.each([
    ["--allow-origin alone", {}, ["--allow-origin", "http://127.0.0.1"], "Give --probe too"],
    ["a config that allows an origin", { allowOrigins: ["http://127.0.0.1"] }, ["--probe"], "allowOrigins"],
  ])("refuses %s", async (_, config, args, words) => {
    const folder = folderWith({ "a.json": card(), "agent-card-lint.json": config });
    const { status, stderr } = await runCli(folder, ["a.json", ...args]);
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(words) });
  });
});
