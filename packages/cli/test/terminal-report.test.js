import { analyse, reportsOf, resolveSettings, Tally } from "@agent-card-lint/core";
import { junitReport } from "@agent-card-lint/core/report";
import { describe, expect, it } from "vitest";
import { at, card, skill, text, v03 } from "../../../test/support/cards.js";
import { TerminalReport } from "../src/formats/terminal-report.ts";
import { coloursFor } from "../src/terminal.ts";

const TYPO = at({ protocolBinding: "jsonrpc" });
const WARNED = card({ colour: "blue" });
const SETTINGS = resolveSettings({});

const reportOn = (path, value, extra) => ({ ...reportsOf(path, analyse(text(value), SETTINGS))[0], ...extra });
const copies = (count, value, extra) => Array.from({ length: count }, (_, i) => reportOn(`a${i}.json`, value, extra));

function print(reports, flags = {}) {
  const terminal = new TerminalReport(flags);
  for (const report of reports) terminal.add(report);
  return terminal.finish(new Tally(reports), 0, coloursFor(undefined));
}

const rulesIn = (output) => output.match(/(?<=^\S+ {2}(?:error|warning) {2})\S+/gm) ?? [];

describe("findings", () => {
  const unsecured = card({ authentication: { schemes: ["Bearer"] } });
  const reports = [...copies(40, WARNED), reportOn("typo.json", TYPO), reportOn("open.json", unsecured)];

  it("lead with lost security, then other errors, and a repeat is shown once", () => {
    const output = print(reports);
    expect(rulesIn(output)).toEqual(["no-v03-security", "binding-case", "no-unknown-fields"]);
    expect(output).toMatch(/40 like this in 40 files, also at a1.json:\d+, a2.json:\d+ and a3.json:\d+\./);
    expect(output).toContain("--all lists every finding");
  });

  it("are all listed with --all", () => {
    expect(rulesIn(print(reports, { all: true }))).toHaveLength(42);
  });

  it("of one kind are each told for one card", () => {
    const output = print([reportOn("a.json", card({ name: undefined, description: undefined, version: undefined }))]);
    expect(rulesIn(output)).toEqual(Array(3).fill("required-fields"));
    expect(output).not.toContain("--all");
  });

  it("on a card's v0.3 fields are one entry", () => {
    const output = print([reportOn("a.json", v03({ preferredTransport: "JSONRPC" }))]);
    expect(rulesIn(output)).toEqual(["no-v03-fields"]);
    expect(output).toMatch(/Also in this card: .*"preferredTransport" \(line \d+\)/);
  });

  it("lose detail as they grow, but no kind of error", () => {
    const [finding] = reportOn("a.json", TYPO).findings;
    const kinds = Array.from({ length: 30 }, (_, i) => ({ ...finding, kind: `k${i}`, message: `Fault ${i}.` }));
    const output = print([...copies(9, TYPO, { findings: kinds }), reportOn("w.json", WARNED)]);
    expect(output.split("\n").length).toBeLessThan(105);
    for (const { message } of kinds) expect(output).toContain(message);
    expect(rulesIn(output).at(-1)).toBe("no-unknown-fields");
  });

  it("that the diff of --dry-run fixes are only counted", () => {
    const output = print([reportOn("a.json", { ...TYPO, skills: [skill({ tags: undefined })] })], { "dry-run": true });
    expect(rulesIn(output)).toEqual(["required-fields"]);
    expect(output).toContain("The diff fixes 1 of the findings.");
  });
});

describe("what was not checked", () => {
  const inCode = { cards: [{ line: 3, unknown: ["/version", ""] }] };

  it("is named for a few cards, and counted for many or with --quiet", () => {
    expect(print(copies(2, card(), inCode))).toContain(
      "a1.json:3  1 value unknown until run time, and not checked: /version; other fields may be added at run time.",
    );
    expect(print(copies(30, card(), inCode))).toMatch(/^60 values in 30 cards unknown.*\nNo problems.*\n.*--all.*\n$/);
    expect(print(copies(1, card(), inCode), { quiet: true })).not.toContain("/version");
    expect(print(copies(30, card(), inCode), { all: true }).match(/\/version/g)).toHaveLength(30);
  });

  it("includes a signature without keys, and a served card without a probe", () => {
    const signed = card({ signatures: [{ protected: "eyJhbGciOiJFUzI1NiIsImtpZCI6ImsifQ", signature: "AAAA" }] });
    expect(reportOn("a.json", signed).unverifiedCards).toBe(1);
    expect(print([reportOn("a.json", card(), { unverifiedCards: 1 })])).toContain("--jwks");
    expect(print([reportOn("https://tides.example.com/", card())])).toContain("--probe");
    expect(print([reportOn("https://tides.example.com/", card(), { probed: [] })])).not.toContain("--probe");
    expect(print([reportOn("a.json", card())])).toBe("No problems in 1 card.\n");
  });

  it("keeps a card that could not be read from passing as clean, even where its warning is hidden", () => {
    const reports = [reportOn("server.py", card(), { uncheckedCards: 1 })];
    expect(print(reports)).toBe("0 errors and 0 warnings in 1 card. 1 card could not be checked.\n");
    const silenced = analyse("{", resolveSettings({ rules: { "valid-json": "off" } }));
    expect(print(reportsOf("a.json", silenced))).not.toContain("No problems");
    expect(junitReport(reports, [], false)).toMatch(/name="not checked".*<skipped\/>/);
  });
});
