import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { card, text } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { folderWith, read } from "../../../test/support/folder.js";
import { withPublicKey } from "../../core/src/signing/index.ts";

const KEYGEN = ["keygen", "--kid", "k1"];
const contentsOf = (folder) => readdirSync(folder).map((name) => [name, read(folder, name)]);

describe("keygen", () => {
  it("makes a private key that signs, and a set that verifies it", async () => {
    const folder = folderWith({ "agent-card.json": card() });
    const { status, stdout } = await runCli(folder, KEYGEN);
    expect({ status, stdout }).toEqual({ status: 0, stdout: expect.not.stringContaining("PRIVATE") });
    expect(statSync(join(folder, "signing-key-k1.pem")).mode & 0o777).toBe(0o600);
    await runCli(folder, ["sign", "agent-card.json", "--key", "signing-key-k1.pem", "--kid", "k1"]);
    expect(await runCli(folder, ["--jwks", "jwks.json", "--strict"])).toMatchObject({ status: 0 });
  });

  it("adds to the config's set, and keeps a URL for an id out of the path", async () => {
    const folder = folderWith({ "agent-card-lint.json": { jwks: "keys.json" }, "keys.json": { keys: [] } });
    await runCli(folder, ["keygen", "--kid", "../did:web:a#1"]);
    expect(JSON.parse(read(folder, "keys.json")).keys).toMatchObject([{ kid: "../did:web:a#1" }]);
    expect(readdirSync(folder)).toContain("signing-key-..-did-web-a-1.pem");
  });

  it.each([
    ["an existing key file", { "signing-key-k1.pem": "old" }, [], "already exists"],
    ["an id that the set has", { "jwks.json": { keys: [{ kid: "k1" }] } }, [], "another --kid"],
    ["a file that is no key set", { "jwks.json": card() }, [], "no JSON Web Key Set"],
    ["a set that cannot be written", {}, ["--jwks", "missing/jwks.json"], "Cannot create missing"],
    ["one file for both", {}, ["--key", "./jwks.json"], "different files"],
  ])("refuses %s, and changes nothing", async (_, files, args, words) => {
    const folder = folderWith(files);
    const before = contentsOf(folder);
    const result = await runCli(folder, [...KEYGEN, ...args]);
    expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
    expect(contentsOf(folder)).toEqual(before);
  });
});

describe("a key set that gains a key", () => {
  const old = { kty: "oct", use: "enc" };
  const added = { kid: "k1", kty: "EC" };

  it.each([
    ["tabs", (value) => text(value, "\t")],
    ["a byte order mark and CRLF", (value) => `\uFEFF${text(value).replaceAll("\n", "\r\n")}`],
    ["one line", (value) => JSON.stringify(value)],
  ])("keeps all that it has, and %s", (_, save) => {
    const before = save({ keys: [old], note: "ours" });
    expect(withPublicKey(before, added, "jwks.json")).toBe(save({ keys: [old, added], note: "ours" }));
  });

  it("is refused if a duplicate key hides some of it", () => {
    expect(() => withPublicKey('{"keys":[{}],"keys":[]}', added, "jwks.json")).toThrow("appears twice");
  });
});
