import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { beforeAll, expect, inject, test } from "vitest";
import { buildExtension } from "../../../scripts/vscode/build.ts";
import { at, text, v03 } from "../../../test/support/cards.js";
import { LANGUAGES } from "../../../test/support/code.js";
import { folderWith, read, writeFiles } from "../../../test/support/folder.js";
import { startServer } from "../../../test/support/language-server.js";
import { editorOn } from "../../language-server/test/support.js";

let installed;

beforeAll(async () => {
  const folder = mkdtempSync(join(inject("scratch"), "vsix-"));
  writeFiles(folder, unzipSync(readFileSync(await buildExtension(folder))));
  installed = join(folder, "extension");
});

test("the packed server lints and fixes, with nothing but its own files", async () => {
  const files = Object.fromEntries(LANGUAGES.map(({ main, code }) => [main, code.replace("JSONRPC", "jsonrpc")]));
  const editor = await editorOn(files, [join(installed, "server.cjs"), "--stdio"]);
  for (const { main, code } of LANGUAGES) {
    editor.open(main);
    expect(await editor.rules(main)).toContain("binding-case");
    editor.apply((await editor.actions(main, ["source.fixAll"]))[0]);
    expect(editor.textOf(main)).toBe(code);
  }
});

test("the schema completes a card in VS Code's JSON server, and reports nothing itself", async () => {
  const [{ fileMatch, url }] = JSON.parse(read(installed, "package.json")).contributes.jsonValidation;
  const settings = {
    json: { validate: { enable: true }, schemas: [{ fileMatch, schema: JSON.parse(read(installed, url)) }] },
  };
  const server = await startServer("json", folderWith(), { settings });

  const file = server.open("agent-card.json", `{"supportedInterfaces": [{}]}`);
  const { items } = await file.request("completion", { position: { line: 0, character: 26 } });
  expect(items).toContainEqual(
    expect.objectContaining({ label: "protocolBinding", documentation: expect.stringMatching(/\w/) }),
  );
  for (const card of [v03(), at({ url: 1, protocolVersion: undefined })]) {
    file.type(text(card));
    expect(await file.diagnostics()).toEqual([]);
  }
});
