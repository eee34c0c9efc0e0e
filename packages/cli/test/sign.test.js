import { describe, expect, it } from "vitest";
import { at, bearer, card, dual, secured, signature, text, v03 } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { folderWith, read } from "../../../test/support/folder.js";
import { keyPair, trusting } from "../../core/test/signing/support.js";

const pair = keyPair();
const secretJwk = pair.privateKey.export({ format: "jwk" });
const SIGN = ["sign", "agent-card.json", "--key", "key.pem", "--kid", "k1"];
const VERIFY = ["--jwks", "jwks.json"];
const typo = at({ protocolBinding: "jsonrpc" });

const projectWith = (value, files) =>
  folderWith({ "agent-card.json": value, "key.pem": pair.pem, "jwks.json": trusting(pair).jwks, ...files });

describe("sign", () => {
  it("signs a card, which then verifies", async () => {
    const folder = projectWith(card());
    expect(await runCli(folder, VERIFY)).toMatchObject({ status: 1, stdout: expect.stringContaining("not signed") });
    const stdout = 'Signed agent-card.json with ES256 as "k1".\n';
    expect(await runCli(folder, SIGN)).toEqual({ status: 0, stdout, stderr: "" });
    expect(await runCli(folder, [...VERIFY, "--strict"])).toMatchObject({ status: 0 });
  });

  it("signs for the SDKs too, with a JWK and a jku", async () => {
    const folder = projectWith(secured(bearer), { "key.pem": secretJwk });
    const { stdout } = await runCli(folder, [...SIGN, "--also-sdk", "--jku", "https://example.com/jwks.json"]);
    expect(stdout).toContain("uncovered:\n  /securityRequirements\n");
    const jkus = JSON.parse(read(folder)).signatures.map(
      (entry) => JSON.parse(Buffer.from(entry.protected, "base64url")).jku,
    );
    expect(jkus).toEqual(Array(2).fill("https://example.com/jwks.json"));
  });

  it("signs standard input, and prints only the card", async () => {
    const folder = projectWith(card());
    const { stdout, ...rest } = await runCli(folder, SIGN.with(1, "-"), { input: text(card()) });
    expect(rest).toEqual({ status: 0, stderr: 'Signed <stdin> with ES256 as "k1".\n' });
    expect(await runCli(folder, ["-", ...VERIFY], { input: stdout })).toMatchObject({ status: 0 });
  });

  it("prints nothing for standard input with errors", async () => {
    const result = await runCli(projectWith(card()), SIGN.with(1, "-"), { input: text(typo) });
    expect(result).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining("binding-case") });
  });

  it("shows a card's errors and leaves it unsigned", async () => {
    const folder = projectWith(typo);
    expect(await runCli(folder, SIGN)).toEqual({
      status: 1,
      stdout: expect.stringContaining("binding-case"),
      stderr: expect.stringContaining("was not signed"),
    });
    expect(read(folder)).toBe(text(typo));
  });

  it.each([
    [["sign", "--key", "key.pem", "--kid", "k1"], "takes one file"],
    [["sign", "agent-card.json", "--kid", "k1"], "needs --key"],
    [["sign", "-", "--key", "/dev/stdin", "--kid", "k1"], "holds the card"],
    [[...SIGN, "--kid", ""], "needs --kid"],
    [[...SIGN, "--jku", "http://example.com/jwks.json"], "https"],
    [[...SIGN, "--jku", "https://ops:hunter2@example.com/jwks.json"], "holds a credential"],
    [[...SIGN, "--key", "missing.pem"], "no such file"],
  ])("refuses %j", async (args, words) => {
    const folder = projectWith(card());
    expect(await runCli(folder, args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
    expect(read(folder)).toBe(text(card()));
  });

  it.each([
    ["its text in place of a path", [...SIGN, pair.pem]],
    ["its bare value in place of a path", [...SIGN, `--key=${secretJwk.d}`]],
    ["its file in place of the card", SIGN.with(1, "key.json")],
    ["its file in place of the key set", [...SIGN, "--jwks", "key.pem"]],
  ])("prints no private key, given %s", async (_, args) => {
    const folder = projectWith(card(), { "key.json": JSON.stringify({ d: secretJwk.d, ...secretJwk }) });
    const { status, stdout, stderr } = await runCli(folder, args);
    expect(status).not.toBe(0);
    expect(stdout + stderr).not.toContain(secretJwk.d.slice(0, 12));
    expect(stdout + stderr).not.toContain(pair.pem.split("\n")[2].slice(0, 12));
  });
});

describe("--jwks", () => {
  it.each([
    ["{", "jwks.json:1:2"],
    [{ keys: [] }, "jwks.json holds no key"],
  ])("refuses %j", async (content, words) => {
    const result = await runCli(projectWith(card(), { "jwks.json": content }), VERIFY);
    expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
  });

  it.each([
    ["an unsigned card", card(), VERIFY, false],
    ["a signed card without keys", card({ capabilities: {}, signatures: [signature()] }), [], false],
    ["a signed card with keys", card({ signatures: [signature()] }), VERIFY, true],
  ])("loads node:crypto only to verify: %s", async (_, value, args, isLoaded) => {
    const probe = `process.on("exit", () => console.error(process.moduleLoadList.includes("NativeModule crypto")));`;
    const folder = projectWith(value, { "probe.cjs": probe });
    const { stderr } = await runCli(folder, ["agent-card.json", ...args], {
      env: { NODE_OPTIONS: "--require ./probe.cjs" },
    });
    expect(stderr).toBe(`${isLoaded}\n`);
  });
});

describe("--fix --unsign", () => {
  const signed = v03({ signatures: [signature()] });

  it("is the way from a signed v0.3 card to a signed dual card", async () => {
    const folder = projectWith(signed);
    await runCli(folder, ["--fix"]);
    expect(read(folder)).toBe(text(signed));
    expect(await runCli(folder, ["--fix", "--unsign"])).toMatchObject({ status: 0 });
    expect(JSON.parse(read(folder))).toEqual(dual());
    await runCli(folder, SIGN);
    expect(await runCli(folder, VERIFY)).toMatchObject({ status: 0 });
  });

  it("writes nothing in a dry run", async () => {
    const folder = projectWith(signed);
    const { stdout } = await runCli(folder, ["--fix", "--unsign", "--dry-run"]);
    expect(stdout).toContain('-  "signatures": [');
    expect(read(folder)).toBe(text(signed));
  });

  it("unsigns standard input, even with nothing to fix", async () => {
    const input = text(card({ signatures: [signature()] }));
    const result = await runCli(folderWith(), ["-", "--fix", "--unsign"], { input });
    expect(result).toMatchObject({ status: 0, stdout: text(card()) });
  });

  it("needs --fix", async () => {
    expect(await runCli(projectWith(signed), ["--unsign"])).toMatchObject({ status: 2 });
  });
});
