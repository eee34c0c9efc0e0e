// Prints the tables of docs/performance.md. An argument picks the workloads whose names contain it.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { markdownTable } from "../packages/core/src/text/markdown.ts";
import { EDITOR_HEADINGS, EDITOR_WORKLOADS, editorRow } from "./editor.ts";
import { installTarball } from "./install.ts";
import { peakMemory, timePairs } from "./measure.ts";
import { programWorkloads } from "./programs.ts";
import {
  MEMORY_TARGET,
  memoryWorkloads,
  timedWorkloads,
  type MemoryWorkload,
  type TimedWorkload,
} from "./workloads.ts";

const project = mkdtempSync(join(tmpdir(), "agent-card-lint-bench-"));
process.on("exit", () => {
  rmSync(project, { recursive: true });
});

/** In a repository of its own. Else a search for importers would list the files of the earlier rows too. */
function newFolder(): string {
  const repository = mkdtempSync(join(project, "row-"));
  execFileSync("git", ["init", "--quiet", repository]);
  return mkdtempSync(join(repository, "work-"));
}

async function timeRow(workload: TimedWorkload): Promise<string[]> {
  const { subject, baseline, finish } = await workload.setUp(newFolder());
  const times = await timePairs(subject, baseline, workload.pairs);
  const memory = [await peakMemory(subject), await peakMemory(baseline)];
  const pair = (values: number[]) => values.map(Math.round).join(" / ");
  const name = [workload.name, finish?.()].filter(Boolean).join(", ");
  const target = workload.target?.toFixed(1) ?? "";
  return [name, workload.against, target, times.ratio.toFixed(2), pair([times.subject, times.baseline]), pair(memory)];
}

async function memoryRow(workload: MemoryWorkload): Promise<string[]> {
  return [workload.name, `${MEMORY_TARGET}`, (await peakMemory(workload.setUp(newFolder()))).toFixed(0)];
}

async function printTable<Workload extends { name: string }>(
  headings: string[],
  workloads: Workload[],
  measure: (workload: Workload) => Promise<string[]>,
): Promise<void> {
  const chosen = workloads.filter(({ name }) => name.includes(process.argv[2] ?? ""));
  const rows: string[][] = [];
  for (const workload of chosen) rows.push(await measure(workload));
  if (rows.length > 0) console.log(`\n${markdownTable(headings, rows)}`);
}

const cli = join(project, "node_modules/agent-card-lint/lib/cli.cjs");
installTarball(project);
console.log(
  `Node ${process.version}, ${process.platform}, ${availableParallelism()} cores of ${cpus()[0]?.model ?? "?"}`,
);
await printTable(
  ["Work", "Baseline", "Target", "Ratio", "Time, ms", "Peak memory, MB"],
  [...timedWorkloads(project), ...programWorkloads(cli)],
  timeRow,
);
await printTable(["Work", "Target, MB", "Peak memory, MB"], memoryWorkloads(project), memoryRow);
await printTable(EDITOR_HEADINGS, EDITOR_WORKLOADS, (workload) => editorRow(cli, newFolder(), workload));
