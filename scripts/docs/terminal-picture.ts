import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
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

/** Runs the built CLI on an example, and draws what a terminal shows. */
export function terminalPicture(): string {
  const args = ["--import", AS_TERMINAL, resolve("lib/cli.cjs")];
  const { stdout } = spawnSync(process.execPath, args, { cwd: "examples/python", encoding: "utf8" });
  const lines = `$ npx agent-card-lint\n${stdout.trimEnd()}`.split("\n").flatMap(wrap);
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
