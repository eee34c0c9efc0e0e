import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Where a program is on the PATH, if anywhere. */
export const pathOfProgram = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));

/** For `skipIf`. `.ci/run` sets REQUIRE_TOOLS, so that a missing program fails a test there. */
export const lacks = (...names) => !process.env.REQUIRE_TOOLS && !names.every(pathOfProgram);
