import { isCodePath, maskSecrets, UserError } from "@agent-card-lint/core";
import { findDrift } from "@agent-card-lint/core/drift";
import type { Input } from "@agent-card-lint/library/run";
import { EXIT, type ExitCode } from "../exit-codes.ts";
import { writeReport } from "../output.ts";
import { DRIFT_FORMATS } from "./drift-formats.ts";

async function readJson(input: Input) {
  if (input.path !== undefined && isCodePath(input.path)) {
    throw new UserError(`--drift compares JSON as it is written, and ${input.name} is code. Leave out --drift.`);
  }
  const source = await input.read();
  return { name: maskSecrets(input.name), source };
}

/** `diff --drift`: lists each value in which two cards differ, and fails on any. */
export async function reportDrift(
  old: Input,
  current: Input,
  format: keyof typeof DRIFT_FORMATS,
  output: string | undefined,
): Promise<ExitCode> {
  const [before, after] = [await readJson(old), await readJson(current)];
  const report = { oldPath: before.name, path: after.name, ...findDrift(before, after) };
  writeReport((colours) => DRIFT_FORMATS[format](report, colours), output);
  return report.total > 0 ? EXIT.findings : EXIT.clean;
}
