import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith, ROOT } from "../../../../test/support/folder.js";
import { blocksIn } from "../../../../test/support/manual.js";
import { settingsFor } from "../../src/config/settings.ts";
import { analyse } from "../../src/engine/analyse.ts";
import { exampleText } from "../../src/rules/support/examples.ts";

it("the contributor's worked rule reports its bad example, with a fix, and accepts its good one", async () => {
  const [{ content }] = blocksIn("ts").filter(({ page }) => page === "CONTRIBUTING.md");
  const home = join(ROOT, "packages/core/src/rules/advice");
  const folder = folderWith({ "rule.ts": content.replaceAll(`from "../`, `from "${home}/../`) });
  const [rule] = Object.values(await import(join(folder, "rule.ts")));

  const findingsIn = (example) => analyse(exampleText(example), settingsFor([rule], { extends: "all" })).findings;
  expect(findingsIn(rule.examples.bad)).toMatchObject([{ pointer: "/skills/0/tags/1", fixable: true }]);
  expect(findingsIn(rule.examples.good)).toEqual([]);
});
