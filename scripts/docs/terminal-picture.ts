import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import Anser from "anser";

const COLUMNS = 100;
const CELL = { width: 8.4, height: 20 };
const MARGIN = 16;
const COLOURS: Record<string, string> = { "ansi-red": "#ff7b72", "ansi-yellow": "#e3b341", "ansi-green": "#7ee787" };
const AS_TERMINAL = "data:text/javascript,Object.assign(process.stdout, { isTTY: true, hasColors: () => true })";

const escapeXml = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function toSpan({ content, fg, decorations }: Anser.AnserJsonEntry): string {
  const attributes = [
    COLOURS[fg] && ` fill="${COLOURS[fg]}"`,
    decorations.includes("bold") && ` font-weight="bold"`,
    decorations.includes("dim") && ` opacity="0.6"`,
  ];
  return `<tspan${attributes.filter(Boolean).join("")}>${escapeXml(content)}</tspan>`;
}

/** Only a message is longer than the window, and it has no colour to carry over. */
function wrap(line: string): string[] {
  const end = Anser.ansiToText(line).length > COLUMNS ? line.lastIndexOf(" ", COLUMNS) : 0;
  return end > 2 ? [line.slice(0, end), ...wrap(` ${line.slice(end)}`)] : [line];
}

/** Runs the built CLI on the Python example, which keeps one of its two mistakes. */
function transcript(...commands: string[][]): string {
  const folder = mkdtempSync(join(tmpdir(), "agent-card-lint-"));
  const example = readFileSync("examples/python/agent.py", "utf8");
  writeFileSync(join(folder, "agent.py"), example.replace('["text"]', '["text/plain"]'));
  const outputs = commands.map((flags) => {
    const args = ["--import", AS_TERMINAL, resolve("lib/cli.cjs"), ...flags];
    const { stdout } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
    return `${["$ agent-card-lint", ...flags].join(" ")}\n${stdout.trimEnd()}`;
  });
  rmSync(folder, { recursive: true });
  return outputs.join("\n\n");
}

/** What a terminal shows of a finding and its fix. */
export function terminalPicture(): string {
  const lines = transcript([], ["--fix", "--dry-run"]).split("\n").flatMap(wrap);
  const rows = lines.map((line, index) => {
    const spans = Anser.ansiToJson(line, { use_classes: true, remove_empty: true }).map(toSpan);
    return `<text x="${MARGIN}" y="${MARGIN + (index + 0.75) * CELL.height}" xml:space="preserve">${spans.join("")}</text>`;
  });
  const size = `width="${COLUMNS * CELL.width + 2 * MARGIN}" height="${lines.length * CELL.height + 2 * MARGIN}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14" fill="#e6edf3">
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
${rows.join("\n")}
</svg>
`;
}
