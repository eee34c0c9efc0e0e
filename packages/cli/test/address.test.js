import { expect, it } from "vitest";
import { card } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { folderWith } from "../../../test/support/folder.js";
import { CARD_PATH, cardRoute, serve } from "../../../test/support/server.js";
import { withUrlScheme } from "../src/address.ts";

it.each([
  ["localhost:9000", "http://"],
  ["[::1]:9000/team", "http://"],
  ["tides:8080", "http://"],
  ["tides.internal:443", "https://"],
  ["agent.example.com:8080/team", "https://"],
  ["agent.example.com:80", "http://"],
  ["agent.py:12", ""],
  ["agent-card.json:7", ""],
  ["agents/tides:7", ""],
  ["C:\\cards", ""],
  ["agent.example.com", ""],
])("puts before %s the scheme %j", (argument, scheme) => {
  expect(withUrlScheme(argument)).toBe(scheme + argument);
});

it("fetches host:port, unless a file has that name", async () => {
  const { origin } = await serve({ [CARD_PATH]: cardRoute(card()) });
  const { host } = new URL(origin);
  const pathIn = async (files) => JSON.parse((await runCli(folderWith(files), [host, "--json"])).stdout).files[0].path;
  expect(await pathIn({})).toBe(origin + CARD_PATH);
  expect(await pathIn({ [host]: card() })).toBe(host);
});
