import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import axe from "axe-core";
import { describe, expect, it } from "vitest";
import { at, card, text, v03 } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { folderWith, read, ROOT } from "../../../test/support/folder.js";
import { lacks } from "../../../test/support/programs.js";
import { LANGUAGES } from "../src/languages.ts";
import { usePlayground } from "./browser.js";

const exampleIn = (extension) => read(ROOT, `packages/playground/static/examples/agent.${extension}`);
const linkTo = (content) => `#language=json&text=${deflateSync(content).toString("base64url")}`;
const PASSWORD = "k8Qz-vR2m-Lp7x";
const LEAKING_URL = `https://tides:${PASSWORD}@tides.example.com/a2a`;

/** What the CLI reports and writes. */
async function fromCli(extension, content, flags = []) {
  const name = extension === "json" ? "agent-card.json" : `agent.${extension}`;
  const folder = folderWith({ [name]: content });
  const { files } = JSON.parse((await runCli(folder, [name, "--json", ...flags])).stdout);
  await runCli(folder, [name, "--fix", ...flags]);
  const findings = files[0].findings.map(({ severity, rule, line, message }) => ({ severity, rule, line, message }));
  return { findings, fixed: read(folder, name) };
}

describe.skipIf(lacks("chromium"))("the playground", () => {
  const open = usePlayground();

  it("opens on an example, for less than 400 kB, and loads a grammar when it is needed", async () => {
    const { verdict, underlined, choose, loadedFiles, folder } = await open();
    expect(await verdict()).toMatch(/^\d errors/);
    expect(await underlined()).toContain(`"jsonrpc"`);
    const sizes = loadedFiles().map((name) => gzipSync(readFileSync(join(folder, name))).length);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(400_000);
    const grammars = () => loadedFiles().filter((name) => name.startsWith("wasm/"));
    expect(grammars()).toEqual([]);
    await choose("Language", "py");
    expect(grammars().sort()).toEqual(["wasm/python.bin", "wasm/runtime.bin"]);
  });

  it.each(LANGUAGES)("gives the CLI's findings and bytes for the example in $title", async ({ extension }) => {
    const user = await open();
    const expected = await fromCli(extension, exampleIn(extension));
    await user.choose("Language", extension);
    expect(await user.findings()).toEqual(expected.findings);
    expect(await user.underlined()).toContain(`"jsonrpc"`);
    expect(await user.client("Python")).toMatch(/^Fails/);
    expect(await user.page.locator("#fix del").first().textContent()).toContain(`"jsonrpc"`);

    await user.applyAllFixes();
    expect(await user.text()).toBe(expected.fixed);
    expect(await user.verdict()).toBe("No problems ");
    expect(await user.client("Python")).toBe("Connects over JSONRPC to https://tides.example.com/a2a");
  });

  it("follows typing, applies one fix, and undoes it", async () => {
    const { page, paste, press, settle, underlined, text: shown } = await open();
    await paste(text(at({ protocolBinding: "jsonrpc" })));
    await press(await page.locator(".finding .heading button").textContent());
    await page.keyboard.type(`"grpc"`);
    await settle();
    expect(await underlined()).toContain(`"grpc"`);
    await press("Fix");
    expect(await shown()).toBe(text(at({ protocolBinding: "GRPC" })));
    await page.getByRole("textbox").press("ControlOrMeta+Z");
    expect(await shown()).toBe(text(at({ protocolBinding: "grpc" })));
  });

  it("holds the card to the chosen target", async () => {
    const user = await open({ fragment: linkTo(text(v03())) });
    await user.choose("Target", "dual");
    const expected = await fromCli("json", text(v03()), ["--target", "dual"]);
    expect(await user.findings()).toEqual(expected.findings);
    await user.applyAllFixes();
    expect(await user.text()).toBe(expected.fixed);
  });

  it("takes the language from what is pasted, and is not green for what it did not see", async () => {
    const { page, paste, verdict } = await open();
    await paste(read(ROOT, "examples/python/agent.py").replace("jsonrpc", "JSONRPC").replace(`"text"`, `"text/plain"`));
    expect(await page.getByRole("combobox", { name: "Language" }).inputValue()).toBe("py");
    expect(await verdict()).toContain("unknown until run time");
    expect(await page.locator("#findings").textContent()).toContain("/supportedInterfaces/0/url");
    expect(await page.locator("#clients table").count()).toBe(0);
    expect(await page.locator("#findings").textContent()).not.toContain("The Clients tab");
    await paste("import os\n");
    expect(await verdict()).toMatch(/^(?:No card found|1 error)/);
    expect(await page.locator("#findings").textContent()).toContain("with its imports");
    await paste("https://tides.example.com/.well-known/agent-card.json\n");
    expect(await verdict()).toContain("This page fetches nothing");
  });

  it("brings the first finding of a pasted file into view, and wraps a line past its indent", async () => {
    const { page, paste } = await open();
    const long = exampleIn("py").replace("Tide Times", "Tide ".repeat(30));
    await paste(long + "# More.\n".repeat(200));
    const heightOf = async (selector) => (await page.locator(selector).first().boundingBox()).y;
    await expect.poll(() => heightOf(".cm-lintRange"), { timeout: 30_000 }).toBeGreaterThan(await heightOf("#editor"));

    const line = page.locator(".cm-line", { hasText: "Tide Tide" });
    const lefts = await line.locator("span", { hasText: "Tide Tide" }).evaluate((string) => {
      const name = string.ownerDocument.createRange();
      name.setStart(string.parentNode.firstChild, string.parentNode.textContent.search(/\S/));
      return { name: name.getBoundingClientRect().left, wrapped: [...string.getClientRects()].at(-1).left };
    });
    expect(lefts.wrapped).toBeGreaterThan(lefts.name);
  });

  it("indents a card that is on one line, and loses no duplicate key", async () => {
    const { page, paste, press, settle, findings, text: shown } = await open();
    await paste(JSON.stringify(card()).replace("{", `{"name":"Old",`));
    const before = await findings();
    await press("Indent it");
    await settle();
    expect(await shown()).toBe(text(card()).replace("{", `{\n  "name": "Old",`).trimEnd());
    expect((await findings()).map(({ rule }) => rule)).toEqual(before.map(({ rule }) => rule));
    expect(await page.locator("#findings").textContent()).not.toContain("Indent it");
  });

  it("shows where to drop a file, until it is dropped or leaves", async () => {
    const { page, drop } = await open();
    const dataTransfer = await page.evaluateHandle(`
      const transfer = new DataTransfer();
      transfer.items.add(new File([], "card.json"));
      transfer;
    `);
    const hint = () => page.evaluate(`getComputedStyle(document.body, "::after").content`);
    for (const end of [() => page.dispatchEvent("main", "dragleave"), () => drop("card.json", "{}")]) {
      await page.dispatchEvent("main", "dragover", { dataTransfer });
      expect(await hint()).toContain("Drop the file");
      await end();
      expect(await hint()).toBe("none");
    }
  });

  it("opens a dropped file as it was saved, and names why it cannot", async () => {
    const user = await open();
    const oneLine = `\uFEFF${JSON.stringify(at({ protocolBinding: "jsonrpc" }))}`;
    await user.reload(() => user.drop("card.json", oneLine));
    expect(await user.underlined()).toContain(`"jsonrpc"`);
    await user.applyAllFixes();
    expect(await user.text()).toBe((await fromCli("json", oneLine)).fixed);

    const windows = exampleIn("ts").replaceAll("\n", "\r\n");
    await user.reload(() => user.drop("agent.mts", windows));
    expect(await user.findings()).toEqual((await fromCli("mts", windows)).findings);

    expect(await user.noticeOf(() => user.drop("a.json", Buffer.from("\uFEFF{}", "utf16le")))).toContain("not UTF-8");
    expect(await user.noticeOf(() => user.drop("a.json", " ".repeat(2 ** 20 + 1)))).toContain("larger than 1 MiB");
    expect(await user.text()).toBe(exampleIn("ts"));
  });

  it("shows no earlier result when a grammar cannot be loaded", async () => {
    const { page, choose, verdict, findings, underlined } = await open({ mayLogErrors: true });
    await page.route("**/wasm/*", (route) => route.fulfill({ status: 404 }));
    await choose("Language", "py");
    expect(await verdict()).toMatch(/^Not checked.*HTTP 404/);
    expect([await findings(), await underlined()]).toEqual([[], []]);
  });

  it("makes a link that carries the text, the language and the target", async () => {
    const sender = await open();
    const source = `# Gezeiten für 港 🌊\n${exampleIn("py")}`;
    await sender.paste(source);
    await sender.choose("Target", "dual");
    expect(new URL(sender.page.url()).hash).toBe("");
    const link = await sender.copied(() => sender.press("Copy link"));
    expect(link).toBe(sender.page.url());

    const receiver = await open({ fragment: new URL(link).hash });
    expect(await receiver.text()).toBe(source);
    expect(await receiver.page.getByRole("combobox", { name: "Target" }).inputValue()).toBe("dual");
    expect(await receiver.findings()).toEqual(await sender.findings());
    expect(receiver.page.url()).toBe(link);
    await receiver.page.getByRole("textbox").press("x");
    expect(new URL(receiver.page.url()).hash).toBe("");
  });

  it.each([
    ["was cut short", linkTo(text(card())).slice(0, -8)],
    ["inflates past the limit", linkTo(" ".repeat(2 ** 21))],
  ])("shows no card for a link that %s", async (_, fragment) => {
    const { verdict } = await open({ fragment });
    expect(await verdict()).toContain("This link cannot be opened");
  });

  it("asks before it makes a link of a secret, even one that no finding shows", async () => {
    const { page, paste, press, copied } = await open();
    const leaks = [
      text(at({ url: LEAKING_URL })),
      text(at({ url: LEAKING_URL })).slice(0, -5),
      `${exampleIn("py")}\nDATABASE = "${LEAKING_URL}"\n`,
    ];
    for (const leak of leaks) {
      await paste(leak);
      await press("Copy link");
      await press("Keep editing");
      expect(new URL(page.url()).hash).toBe("");
    }
    await press("Copy link");
    expect(await copied(() => press("Copy the link anyway"))).toContain("#language=py&text=");

    await paste(leaks[0]);
    await press("Copy link");
    await page.getByRole("dialog").press("Escape");
    expect(await page.locator("#results").textContent()).not.toContain(PASSWORD);
    expect(new URL(page.url()).hash).toBe("");
  });

  it("keeps card text as text", async () => {
    const markup = "<img src=x id=injected>";
    const { page } = await open({ fragment: linkTo(text(at({ protocolBinding: markup, protocol_version: "1.0" }))) });
    await page.locator(".cm-lintRange").first().hover();
    for (const place of [".cm-tooltip-lint", "#findings", "#clients"]) {
      expect(await page.locator(place).textContent()).toContain(markup);
    }
    expect(await page.locator("#injected").count()).toBe(0);
  });

  it("has a policy that allows only its own files", async () => {
    const { page } = await open();
    const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
    expect(policy).toContain("default-src 'none'");
    const sources = new Set(policy.split(";").flatMap((directive) => directive.trim().split(" ").slice(1)));
    expect([...sources].sort()).toEqual(["'none'", "'self'", "'wasm-unsafe-eval'"]);
  });

  it("fixes a card by keyboard alone", async () => {
    const { page, settle, verdict } = await open();
    await page.getByRole("textbox").focus();
    await page.keyboard.press("F8");
    expect(await page.locator(".cm-tooltip-lint").textContent()).toContain("binding-case");
    for (const key of ["Escape", "ArrowUp", "Tab", "ArrowRight", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await settle();
    expect(await verdict()).toBe("No problems ");
    expect(await page.evaluate("document.activeElement.id")).toBe("fix");
  });

  it.each([
    ["light", 320],
    ["dark", 1280],
  ])("passes axe and fits the window, in %s at %i pixels", async (colorScheme, width) => {
    const { page } = await open({ colorScheme, viewport: { width, height: 700 } });
    await page.evaluate(axe.source);
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      const { violations } = await page.evaluate("axe.run()");
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
      const overflows = (elements) => elements.filter((each) => each.scrollWidth > each.clientWidth).length;
      expect(await page.locator("html, .pane, [role=tabpanel], button").evaluateAll(overflows)).toBe(0);
    }
  });
});
