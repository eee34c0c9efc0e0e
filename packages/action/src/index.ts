import { info, setOutput, setSecret } from "@actions/core";
import { PACKAGE_NAME, supplyWasm, Tally } from "@agent-card-lint/core";
import { summariseComparisons } from "@agent-card-lint/core/compare";
import { shippedWasmUnoptimised } from "@agent-card-lint/core/node";
import { workflowCommands } from "@agent-card-lint/core/report";
import { attempt } from "./attempt.ts";
import { checkCards } from "./check/check-cards.ts";
import { readTrigger } from "./event.ts";
import { connectWith } from "./github/client.ts";
import { readInputs, remoteFor } from "./inputs.ts";
import { emptyOutcome, verdictOn, type Outcome } from "./outcome.ts";
import { publish } from "./report/publish.ts";

function setOutputs(outcome: Outcome): void {
  const { summary, cards } = new Tally(outcome.reports);
  const { errors, warnings, fixable } = summary;
  const { breaking } = summariseComparisons(outcome.comparisons);
  const valid =
    errors === 0 && !outcome.reports.some(({ hasOldError }) => hasOldError) && outcome.failures.length === 0;
  const outputs = { valid, cards, errors, warnings, fixable, breaking };
  for (const [name, value] of Object.entries(outputs)) setOutput(name, value);
}

const failedFor = (message: string): Outcome => ({ ...emptyOutcome(), failures: [{ message }] });

async function run(): Promise<boolean> {
  const inputs = readInputs();
  const trigger = readTrigger();
  const remote = remoteFor(inputs);
  for (const secret of remote.secrets) setSecret(secret);
  const connect = connectWith(inputs.token);
  const checked = await attempt(() => checkCards({ inputs, trigger, connect, remote }));
  const outcome = checked.value ?? failedFor(checked.reason);
  const verdict = verdictOn(outcome, inputs);
  await publish(outcome, verdict, inputs, trigger, connect);
  setOutputs(outcome);
  return verdict.passes;
}

async function main(): Promise<void> {
  // The run has failed until it has passed. `setFailed` is not used, because it would spend one of the ten annotations.
  process.exitCode = 1;
  const { value: passes, reason } = await attempt(run);
  if (passes) process.exitCode = 0;
  if (reason === undefined) return;
  info(workflowCommands([{ level: "error", title: PACKAGE_NAME, message: reason }]).lines.join("\n"));
  setOutputs(failedFor(reason));
}

supplyWasm(shippedWasmUnoptimised);
// A top-level `await` would make the bundler split the entry into twenty files.
void main();
