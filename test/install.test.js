import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { dual, v03 } from "./support/cards.js";
import { folderWith, read, ROOT, writeFiles } from "./support/folder.js";
import {
  copyOfCheckout,
  expectOnlyBuildTools,
  INSTALL_TIMEOUT,
  NPM_RELEASES,
  run,
  succeed,
  useNpm,
} from "./support/install.js";

const versionOf = (name) => JSON.parse(read(ROOT, `node_modules/${name}/package.json`)).version;
const tool = (name) => join(ROOT, "node_modules/.bin", name);
// --no: the name must come from the install, never from the registry.
const npx = (...args) => ["npx", "--no", "--", ...args];

const PROJECT = {
  "package.json": { private: true, type: "module" },
  "agent-card.json": v03({ preferredTransport: "jsonrpc" }),
  "fixtures/agent-card.json": {},
  "agent-card-lint.json": { files: ["**/agent-card.json"], exclude: ["fixtures"] },
  "eslint.config.js": `
    import agentCard from "agent-card-lint/eslint";
    import { defineConfig } from "eslint/config";
    export default defineConfig({ extends: [agentCard.fromConfig()] });`,
  "use.ts": `
    import { fix, lint, type Finding } from "agent-card-lint";
    import agentCard from "agent-card-lint/eslint";
    import { defineConfig } from "eslint/config";
    const findings: Finding[] = lint("{}", { target: "dual" });
    // @ts-expect-error: the options are typed.
    const mistyped = () => lint("{}", { target: "2" });
    defineConfig({ plugins: { "agent-card": agentCard } }, agentCard.configs.all, agentCard.fromConfig());
    console.log(JSON.stringify([findings[0]?.rule, fix("[1,]").text, agentCard.rules["valid-json"]?.meta?.docs?.url]));`,
  "tsconfig.json": { compilerOptions: { module: "NodeNext", strict: true, types: [] }, files: ["use.ts"] },
};

/** The manual's command that installs into a project from this kind of source, with the source filled in. */
function documentedInstall(kind, source) {
  const manual = read(ROOT, "README.md") + read(ROOT, "docs/install.md");
  const [command] = new RegExp(`^npm install --save-dev .*${kind}.*$`, "m").exec(manual);
  return command.split(" ").with(-1, source);
}

async function expectCliToWork(folder) {
  const report = await run(folder, npx("agent-card-lint"));
  expect(report).toMatchObject({ status: 1, stdout: expect.stringContaining("binding-case") });
}

async function expectAllToWork(folder) {
  await expectCliToWork(folder);
  await succeed(folder, [tool("tsc")]);
  const [rule, fixed, page] = JSON.parse(await succeed(folder, ["node", "use.js"]));
  expect([rule, fixed]).toEqual(["is-agent-card", "[1]"]);
  expect(existsSync(fileURLToPath(page))).toBe(true);

  await succeed(folder, npx("eslint", "--fix", "--cache", "."));
  expect(JSON.parse(read(folder))).toEqual(dual({ preferredTransport: "JSONRPC" }));
  await succeed(folder, npx("agent-card-lint"));
}

/** Packs lib/ as the test run built it. The install from git covers the build. */
async function pack() {
  const { folder } = copyOfCheckout();
  cpSync(join(ROOT, "lib"), join(folder, "lib"), { recursive: true });
  const manifest = { ...JSON.parse(read(folder, "package.json")), scripts: {} };
  writeFiles(folder, { "package.json": manifest, "lib/node-v20.cache": "" });
  return join(folder, (await succeed(folder, ["npm", "pack"])).trim());
}

it("packs what publint and arethetypeswrong accept, and no compiled code", async () => {
  const tarball = await pack();
  await succeed(ROOT, [tool("publint"), "run", tarball, "--strict"]);
  await succeed(ROOT, [tool("attw"), tarball, "--profile", "esm-only", "--no-definitely-typed"]);
  expect(await succeed(ROOT, ["tar", "--list", "--file", tarball])).not.toContain(".cache");
});

it("installs from a tarball, beside ESLint 10", { timeout: INSTALL_TIMEOUT }, async () => {
  const folder = folderWith(PROJECT);
  await succeed(folder, [...documentedInstall("tgz", await pack()), `eslint@${versionOf("eslint")}`]);
  await expectAllToWork(folder);
});

it.each(NPM_RELEASES)("installs from a git URL with npm %i", { timeout: INSTALL_TIMEOUT }, async (release) => {
  const folder = folderWith(PROJECT);
  const { env, installed } = await useNpm(release);
  await succeed(folder, documentedInstall("git", `git+${pathToFileURL(copyOfCheckout().folder).href}`), env);
  expectOnlyBuildTools(installed());
  // What npm builds is the same for each release, so one tries all of it, beside ESLint 9.
  if (release !== NPM_RELEASES[0]) return expectCliToWork(folder);
  await succeed(folder, ["npm", "install", "--save-dev", `eslint@${versionOf("eslint-9")}`], env);
  await expectAllToWork(folder);
});

it("shows the examples' findings and fixes in the demo", async () => {
  expect(await succeed(ROOT, ["npm", "run", "demo"])).toContain("binding-case");
  const migrated = JSON.parse(read(ROOT, "build/examples/v03/agent-card.json"));
  expect(migrated).toMatchObject({ supportedInterfaces: [{ protocolVersion: "1.0" }, { protocolVersion: "1.0" }] });
  expect(migrated).not.toHaveProperty("url");
  expect(read(ROOT, "examples/v03/agent-card.json")).not.toContain("supportedInterfaces");
});
