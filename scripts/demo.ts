// Lints copies of the example cards, and then fixes them.
import { spawnSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { EXIT } from "../packages/cli/src/exit-codes.ts";

const COPIES = "build/examples";

function show(...args: string[]): void {
  console.log(`\n$ agent-card-lint ${args.join(" ")}\n`);
  const { status } = spawnSync(process.execPath, ["lib/cli.cjs", ...args], { stdio: "inherit" });
  // The examples have mistakes on purpose, so findings are no failure.
  if (status !== EXIT.clean && status !== EXIT.findings) process.exit(EXIT.failure);
}

rmSync(COPIES, { recursive: true, force: true });
cpSync("examples", COPIES, { recursive: true });
show(COPIES, "--search", "content");
show(COPIES, "--search", "content", "--fix");
console.log(`\nThe fixed cards are in ${COPIES}, and the originals in examples.`);
