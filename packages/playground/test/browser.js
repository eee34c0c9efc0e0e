import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { afterAll, beforeAll, expect, inject, onTestFinished } from "vitest";
import { buildPlayground } from "../../../scripts/release/playground.ts";
import { pathOfProgram } from "../../../test/support/programs.js";

const executablePath = pathOfProgram("chromium");

/** Builds the site, and serves it below a path, as GitHub Pages does. Gives a function that opens it. */
export function usePlayground() {
  const root = join(inject("scratch"), "site");
  const folder = join(root, "agent-card-lint");
  const server = createServer(sirv(root, { dev: true }));
  let browser;

  beforeAll(async () => {
    expect(executablePath, "chromium on the PATH").toBeTruthy();
    await buildPlayground(folder);
    await once(server.listen(0, "127.0.0.1"), "listening");
    browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  });
  afterAll(async () => {
    await browser?.close();
    server.close();
  });

  return async function open({ fragment = "", mayLogErrors = false, ...options } = {}) {
    const site = `http://127.0.0.1:${server.address().port}/agent-card-lint/`;
    const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    page.setDefaultTimeout(60_000);
    const [requests, errors] = [[], []];
    page.on("request", (request) => requests.push(request));
    page.on("pageerror", (error) => errors.push(error.stack));
    // A breach of the content security policy is logged as an error.
    page.on("console", (message) => message.type() === "error" && !mayLogErrors && errors.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
      const isForSiteFile = (request) =>
        request.method() === "GET" && /^[\w./-]*$/.test(request.url().replace(site, ""));
      expect(requests.filter((request) => !isForSiteFile(request)).map((request) => request.url())).toEqual([]);
    });
    await page.goto(site + fragment);
    const user = userOf(page);
    await user.settle();
    const loadedFiles = () => requests.map((request) => request.url().replace(site, "") || "index.html");
    return { ...user, page, folder, loadedFiles };
  };
}

function userOf(page) {
  const settle = () => page.waitForSelector("#results[aria-busy=false]");
  const press = (name) => page.getByRole("button", { name, exact: true }).first().click();

  /** Runs a step that ends in a notice, and gives its words. */
  async function noticeOf(step) {
    await page.evaluate(`document.getElementById("notice").textContent = ""`);
    await step();
    return page.locator("#notice:not(:empty)").textContent();
  }

  async function copied(step) {
    await noticeOf(step);
    return page.evaluate("navigator.clipboard.readText()");
  }

  /** Runs a step that changes the text after reading a file, and waits for the results. */
  async function reload(step) {
    await page.evaluate(`document.getElementById("results").ariaBusy = "true"`);
    await step();
    await settle();
  }

  return {
    settle,
    press,
    noticeOf,
    copied,
    reload,
    async paste(text) {
      await page.evaluate((text) => navigator.clipboard.writeText(text), text);
      await page.getByRole("textbox").focus();
      await page.keyboard.press("ControlOrMeta+A");
      await reload(() => page.keyboard.press("ControlOrMeta+V"));
    },
    async choose(label, value) {
      await page.getByRole("combobox", { name: label }).selectOption(value);
      await settle();
    },
    async drop(name, bytes) {
      const dataTransfer = await page.evaluateHandle(
        ([name, base64]) => {
          const transfer = new globalThis.DataTransfer();
          transfer.items.add(new File([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))], name));
          return transfer;
        },
        [name, Buffer.from(bytes).toString("base64")],
      );
      await page.getByRole("textbox").dispatchEvent("drop", { dataTransfer });
    },
    async applyAllFixes() {
      await page.getByRole("tab", { name: "Fix" }).click();
      await press("Apply all fixes");
      await settle();
    },
    text: () => copied(() => press("Copy the text")),
    verdict: () => page.locator("#verdict").textContent(),
    underlined: () => page.locator(".cm-lintRange").allTextContents(),
    findings: () =>
      page.locator(".finding").evaluateAll((entries) =>
        entries.map((entry) => ({
          severity: entry.querySelector("strong").textContent.toLowerCase(),
          rule: entry.querySelector("code").textContent,
          line: Number(entry.querySelector("button").textContent.replace("Line", "")),
          message: entry.querySelector("p").textContent,
        })),
      ),
    client: (title) => page.locator(`#clients tr:has(th:text-is("${title}")) td`).textContent(),
  };
}
