import { expect, it } from "vitest";
import { repositoryWith } from "../../../test/support/action.js";
import { startAgent, TOKEN } from "../../../test/support/agent.js";
import { at } from "../../../test/support/cards.js";
import { CARD_PATH, cardRoute, serve } from "../../../test/support/server.js";
import { BAD, CARD } from "./cards.js";

const claimingStreams = {
  bindings: ["JSONRPC"],
  serve: (honest) => ({ ...honest, capabilities: { streaming: true } }),
};

async function deploy(inputs, files = { [CARD]: BAD }) {
  const { event, first } = await repositoryWith(files);
  return event("workflow_dispatch", first).run(inputs);
}

it("lints the card at each URL, and no file", async () => {
  const { origin } = await serve({ [CARD_PATH]: cardRoute(BAD) });
  const result = await deploy({ urls: origin });
  expect(result).toMatchObject({ status: 1, outputs: { cards: "1", errors: "1" } });
  expect(result.annotations[0]).toEqual({
    level: "error",
    title: "binding-case",
    message: expect.stringContaining(`${origin}${CARD_PATH}, line `),
  });
  expect(result.summary).not.toContain("--fix");
});

it("fails for a URL that has no card", async () => {
  const { origin } = await serve({});
  expect(await deploy({ urls: origin })).toMatchObject({ status: 1, outputs: { valid: "false", cards: "0" } });
});

it("probes with the headers, and shows their values only to mask them", async () => {
  const { origin } = await startAgent({ bindings: ["JSONRPC"], auth: "bearer" });
  const { status, log, summary } = await deploy({
    urls: origin,
    probe: true,
    headers: `Authorization: Bearer ${TOKEN}`,
  });
  expect(log).toContain("confirmed binding, version and authentication");
  expect(log).toContain(`::add-mask::${TOKEN}`);
  expect(log.replace(/^::add-mask::.*$/gm, "") + summary).not.toContain(TOKEN);
  expect(status).toBe(0);
});

it("fails for a claim that the server refuses", async () => {
  const { origin } = await startAgent(claimingStreams);
  const { status, annotations } = await deploy({ urls: origin, probe: true });
  expect(annotations[0]).toMatchObject({ level: "error", title: "capabilities-match-server" });
  expect(status).toBe(1);
});

it("probes a file's interface only on an allowed origin", async () => {
  const { origin, requests } = await serve({});
  const files = { [CARD]: at({ url: `${origin}/a2a` }) };
  await deploy({ probe: true }, files);
  expect(requests).toEqual([]);
  const { annotations } = await deploy({ probe: true, "allow-origins": origin }, files);
  expect(annotations[0]).toMatchObject({ level: "error", file: CARD, title: "interface-answers" });
});

it.each([
  [{ headers: "X-Key: 1" }, '"headers" is for'],
  [{ "allow-origins": "https://tides.example.com" }, 'Give "probe: true" too'],
])("refuses %j alone", async (inputs, message) => {
  expect(await deploy(inputs)).toMatchObject({
    status: 1,
    annotations: [{ message: expect.stringContaining(message) }],
  });
});
