import { expect, it, onTestFinished, vi } from "vitest";
import { at, card } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { folderWith } from "../../../test/support/folder.js";
import { Progress } from "../src/lint/progress.ts";

const copies = (count, name, value) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${name}${index}.agent-card.json`, value]));

it("ends a long listing with a tally by rule, errors first, and a short one without", async () => {
  const errors = copies(3, "bad", at({ protocolBinding: "jsonrpc" }));
  const reportOn = async (files) => (await runCli(folderWith(files), ["--all"])).stdout;
  expect(await reportOn({ ...errors, ...copies(10, "warned", card({ colour: "blue" })) })).toContain(
    "\n   3  error    binding-case       3 fixable\n  10  warning  no-unknown-fields\n\n3 errors and 10 warnings",
  );
  expect(await reportOn(errors)).not.toContain("3 fixable");
});

it.each([
  [true, "\r\x1b[KChecked 2 of 3 files\r\x1b[K"],
  [false, ""],
])("shows progress after a second, and clears it, where isTTY is %s", (isTTY, expected) => {
  let written = "";
  vi.useFakeTimers({ toFake: ["Date"] });
  vi.stubEnv("TERM", "xterm");
  vi.spyOn(process, "stderr", "get").mockReturnValue({ isTTY, write: (text) => (written += text) });
  onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());

  const progress = new Progress(3);
  progress.advance();
  vi.advanceTimersByTime(1000);
  progress.advance();
  progress.clear();
  expect(written).toBe(expected);
});
