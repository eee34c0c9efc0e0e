import { writeFileSync } from "node:fs";
import { UserError } from "@agent-card-lint/core";
import { describeSystemError } from "@agent-card-lint/core/node";

/** Fails if anything has that name, even a dangling link. */
export function createFile(name: string, text: string, mode?: number): void {
  try {
    writeFileSync(name, text, { flag: "wx", mode });
  } catch (error) {
    throw new UserError(`Cannot create ${name}: ${describeSystemError(error)}.`);
  }
}
