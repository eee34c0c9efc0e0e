import { expect, it } from "vitest";
import { at, text } from "../../../../test/support/cards.js";
import { parseSarif } from "../../../../test/support/sarif.js";
import { analyse, resolveSettings } from "../../src/index.ts";
import { sarifLog } from "../../src/report/index.ts";

const { findings } = analyse(text(at({ protocolBinding: "jsonrpc" })), resolveSettings({}));
const reportOn = (path, more) => ({ path, text: "", findings, suppressed: 0, ...more });
const notesOf = ({ invocations }) => invocations[0].toolExecutionNotifications.map(({ message }) => message.text);

it("gives a served card a relative URI, as code scanning requires", () => {
  const { results } = parseSarif(sarifLog([reportOn("https://tides.example.com:8443/a b/card?v=1")]));
  expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe("tides.example.com%3A8443/a%20b/card");
});

it("lists the 5,000 results that code scanning keeps, and says what is left out", () => {
  const leftOut = [{ rule: "binding-case", severity: "error", count: 7, fixable: 7 }];
  const reports = Array.from({ length: 5000 }, (_, index) => reportOn(`${index}.json`));
  const [run] = JSON.parse(sarifLog([...reports, reportOn("long.json", { leftOut })])).runs;
  expect(run.results).toHaveLength(5000);
  expect(notesOf(run)).toEqual([expect.stringMatching(/^long\.json: .*7/), expect.stringContaining("5000 of 5001")]);
});
