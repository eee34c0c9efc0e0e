// Lints copies of the example cards, fixes them, and then moves the v0.3 card to v1.0.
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
show(COPIES);
console.log("\nA plain fix keeps what v0.3 clients read, and adds the v1.0 layout beside it:");
show(COPIES, "--fix");
console.log("\nOnce the server speaks 1.0, one more step gives a pure v1.0 card:");
show(`${COPIES}/v03`, "--fix", "--migrate-to", "1.0");
console.log(`\nThe fixed cards are in ${COPIES}, and the originals in examples.`);
