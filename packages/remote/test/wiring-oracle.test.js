// The probe is the oracle of the rules that read a server's code: each generated server is linted, started and asked.
import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { folderWith, ROOT } from "../../../test/support/folder.js";
import { forAllAsync } from "../../../test/support/property.js";
import { findingsOf } from "../../core/test/front-ends/analysis/support.js";
import { plans, projectOf } from "./generated-servers.js";
import { probeCard } from "./support.js";

const INSTALLED = { "1.3.0": "@a2a-js/sdk", "0.3.14": "a2a-sdk-0.3" };
const INTERFACE_FAULTS = ["otherPort", "otherPath", "noRoutes", "noCompat"];
const FAULTS = [...INTERFACE_FAULTS, "extendedAgentCard", "oldRoute", "caseFormServed"];

async function emptyServer() {
  const server = createServer((_, response) => response.writeHead(404).end()).listen(0, "127.0.0.1");
  await once(server, "listening");
  return server;
}

async function stop(server) {
  server.closeAllConnections();
  await once(server.close(), "close");
}

async function start(files, sdk) {
  const folder = folderWith(files);
  mkdirSync(join(folder, "node_modules/@a2a-js"), { recursive: true });
  for (const [name, installed] of Object.entries({ express: "express", "@a2a-js/sdk": INSTALLED[sdk] })) {
    symlinkSync(join(ROOT, "node_modules", installed), join(folder, "node_modules", name), "junction");
  }
  const server = createRequire(import.meta.url)(join(folder, "server.cjs"));
  await once(server, "listening");
  return server;
}

/** `/supportedInterfaces/1` for all that lies in it, and `/url` for the top-level fields of v0.3. */
const interfaceAt = (pointer) => /^\/\w+Interfaces\/\d+/.exec(pointer)?.[0] ?? "/url";

/** What a client finds at an origin. */
async function observe(origin, allow) {
  const [current, old] = await Promise.all(
    ["agent-card", "agent"].map((name) => fetch(`${origin}/.well-known/${name}.json`)),
  );
  const [currentText, oldText] = await Promise.all([current.text(), old.text()]);
  const text = current.ok ? currentText : oldText;
  const { findings, probed } = await probeCard(JSON.parse(text), { cardUrl: new URL(origin), allow });
  const broken = probed.filter(({ confirmed }) => !confirmed.includes("binding"));
  const refused = findings.filter(({ messageId }) => messageId === "refused");
  return {
    broken: broken.map(({ pointer }) => interfaceAt(pointer)),
    isAnswering: broken.length < probed.length,
    extendedAgentCard: refused.some(({ pointer }) => /extended/i.test(pointer)),
    pushNotifications: refused.some(({ pointer }) => /push/.test(pointer)),
    oldRoute: !current.ok,
    caseFormServed: text.includes("$case"),
  };
}

it("reports from the code only what the running server shows, and all of it where the wiring is known", async () => {
  // The SDKs log each request that they refuse.
  for (const level of ["error", "warn"]) vi.spyOn(console, level).mockImplementation(() => {});
  const other = await emptyServer();
  onTestFinished(() => stop(other));
  const met = new Set();

  await forAllAsync(plans, async (plan) => {
    const spare = await emptyServer();
    const ports = { own: spare.address().port, other: other.address().port };
    const files = projectOf(plan, ports);
    const findings = findingsOf(files);
    await stop(spare);
    const server = await start(files, plan.sdk);
    const origins = Object.values(ports).map((port) => `http://127.0.0.1:${port}`);
    const seen = await observe(origins[0], origins).finally(() => stop(server));

    const kinds = findings.map(({ kind }) => kind);
    for (const kind of kinds) met.add(kind);
    const faulted = findings
      .filter(({ kind }) => INTERFACE_FAULTS.includes(kind))
      .map(({ pointer }) => interfaceAt(pointer));
    expect(seen.broken).toEqual(expect.arrayContaining(faulted));
    for (const kind of ["oldRoute", "caseFormServed"]) expect([kind, kinds.includes(kind)]).toEqual([kind, seen[kind]]);
    for (const kind of seen.isAnswering ? ["extendedAgentCard", "pushNotifications"] : []) {
      if (kinds.includes(kind) || plan.style !== "unseen")
        expect([kind, kinds.includes(kind)]).toEqual([kind, seen[kind]]);
    }
    if (plan.style !== "unseen") expect(faulted).toEqual(expect.arrayContaining(seen.broken));
  });
  expect([...met]).toEqual(expect.arrayContaining(FAULTS));
}, 120_000);
