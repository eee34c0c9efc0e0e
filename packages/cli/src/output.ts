import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { cardPathsOf, isCodePath, isManifestFor, otherLanguageOf, UserError } from "@agent-card-lint/core";
import { describeSystemError, isInput, toSlashes } from "@agent-card-lint/core/node";
import type { Input } from "@agent-card-lint/library/run";
import { choice } from "./arguments.ts";
import { coloursFor, type Colours } from "./terminal.ts";

/** The flags that say how and where a report is written. */
export const OUTPUT_FLAGS = {
  format: { type: "string", default: "pretty" },
  json: { type: "boolean", default: false },
  output: { type: "string" },
} as const;

/** Every command that reports has the format `json`. */
export function chooseFormat<const T extends string>(flags: { format: string; json: boolean }, names: readonly T[]): T {
  return choice("format", flags.json ? "json" : flags.format, names);
}

/** Source code or a manifest, whether or not this run reads it. */
function isProjectFile(path: string): boolean {
  const name = basename(path);
  return existsSync(path) && (isCodePath(name) || otherLanguageOf(name) !== undefined || isManifestFor(name, "."));
}

/** `--output` is easily taken for the place of the fixed card, and the report would then replace the user's work. */
export function refuseInputAsOutput(output: string | undefined, inputs: readonly Pick<Input, "path">[] = []): void {
  if (output === undefined) return;
  const upcoming = inputs.flatMap(({ path }) => path ?? []);
  if (cardPathsOf({}).isCard(toSlashes(resolve(output))) || isProjectFile(output) || isInput(output, upcoming)) {
    throw new UserError(
      `--output takes the report, which would replace ${output}, an input of the linter. Name another file.`,
    );
  }
}

/** Writes a report to the file that `--output` names, or else to a stream. */
export function writeReport(
  render: (colours: Colours) => string,
  path: string | undefined,
  stream: NodeJS.WriteStream = process.stdout,
): void {
  if (path === undefined) {
    const text = render(coloursFor(stream));
    if (text !== "") stream.write(text);
    return;
  }
  // Only now is it known which imports and manifests the run has read.
  refuseInputAsOutput(path);
  const report = render(coloursFor(undefined));
  try {
    // On Windows, making the root of a drive fails although it is there.
    if (!existsSync(dirname(path))) mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, report);
  } catch (error) {
    throw new UserError(`Cannot write ${path}: ${describeSystemError(error)}.`);
  }
}
