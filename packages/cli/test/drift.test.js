import { expect, it } from "vitest";
import { bearer, card, secured, text, v03 } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { AGENT_PY } from "../../../test/support/code.js";
import { folderWith } from "../../../test/support/folder.js";
import { CARD_PATH, cardRoute, serve } from "../../../test/support/server.js";

async function drift(written, served, ...args) {
  const { origin } = await serve({ [CARD_PATH]: cardRoute(served) });
  return runCli(folderWith({ "card.json": written }), ["diff", "--drift", "card.json", origin, ...args]);
}

it("passes another layout and order of keys", async () => {
  const reordered = Object.fromEntries(Object.entries(card()).toReversed());
  expect(await drift(text(reordered, "\t"), card())).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("No drift"),
  });
});

it.each([
  [
    "schemes in the $case form",
    secured(bearer),
    secured({ scheme: { $case: "httpAuthSecurityScheme", value: { scheme: "Bearer" } } }),
    "/securitySchemes/auth/",
  ],
  [
    "a dropped list of interfaces",
    v03({ supportedInterfaces: card().supportedInterfaces }),
    v03(),
    "/supportedInterfaces",
  ],
])("fails on %s", async (_, written, served, pointer) => {
  const { status, stdout } = await drift(written, served, "--json");
  expect(JSON.parse(stdout).differences[0].pointer).toContain(pointer);
  expect(status).toBe(1);
});

it("refuses code", async () => {
  const result = await runCli(folderWith({ "agent.py": AGENT_PY, "card.json": card() }), [
    "diff",
    "--drift",
    "agent.py",
    "card.json",
  ]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("agent.py is code") });
});
