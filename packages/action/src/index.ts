import { info, setOutput } from "@actions/core";
import { PACKAGE_NAME, summarise } from "@agent-card-lint/core";
import { summariseComparisons } from "@agent-card-lint/core/compare";
import { workflowCommands } from "@agent-card-lint/core/report";
import { attempt } from "./attempt.ts";
import { checkCards } from "./check/check-cards.ts";
import { readTrigger } from "./event.ts";
import { connectWith } from "./github/client.ts";
import { readInputs } from "./inputs.ts";
import { emptyOutcome, verdictOn, type Outcome } from "./outcome.ts";
import { publish } from "./report/publish.ts";

function setOutputs(outcome: Outcome): void {
  const { errors, warnings, fixable } = summarise(outcome.cards);
  const { breaking } = summariseComparisons(outcome.comparisons);
  const valid = errors === 0 && outcome.failures.length === 0;
  const outputs = { valid, cards: outcome.cards.length, errors, warnings, fixable, breaking };
  for (const [name, value] of Object.entries(outputs)) setOutput(name, value);
}

const failedFor = (message: string): Outcome => ({ ...emptyOutcome(), failures: [{ message }] });

async function run(): Promise<boolean> {
  const inputs = readInputs();
  const trigger = readTrigger();
  const connect = connectWith(inputs.token);
  const checked = await attempt(() => checkCards(inputs, trigger, connect));
  const outcome = checked.value ?? failedFor(checked.reason);
  const verdict = verdictOn(outcome, inputs);
  await publish(outcome, verdict, inputs, trigger, connect);
  setOutputs(outcome);
  return verdict.passes;
}

// The run has failed until it has passed. `setFailed` is not used, because it would spend one of the ten annotations.
process.exitCode = 1;
const { value: passes, reason } = await attempt(run);
if (passes) process.exitCode = 0;
if (reason !== undefined) {
  info(workflowCommands([{ level: "error", title: PACKAGE_NAME, message: reason }]).lines.join("\n"));
  setOutputs(failedFor(reason));
}
