import { expect, it } from "vitest";
import { card } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { folderWith } from "../../../test/support/folder.js";

const RUST = "let card = AgentCard { skills };";

it.each([
  ["beside a card that is read", { "agent-card.json": card() }, 0],
  ["alone", {}, 2],
])("names a card in Rust %s, but none that is a test, ignored or excluded", async (_, files, status) => {
  const folder = folderWith({
    ...files,
    ...Object.fromEntries(["src", "tests", "ignored", "old"].map((name) => [`${name}/main.rs`, RUST])),
    ".gitignore": "ignored\n",
    "agent-card-lint.json": { exclude: ["old"] },
  });
  const stderr = expect.stringMatching(/Not checked: src\/main.rs builds a card in Rust.*lint its URL/);
  expect(await runCli(folder, [])).toMatchObject({ status, stderr });
});
