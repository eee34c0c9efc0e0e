import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import eslint from "eslint/package.json" with { type: "json" };

/** Packs the checkout, and installs the tarball and ESLint in an empty folder, as a user would. */
export function installTarball(folder: string): void {
  const npm = (args: string, cwd = ".") => execSync(`npm ${args} --loglevel=error`, { cwd, encoding: "utf8" }).trim();
  const tarball = npm(`pack --pack-destination "${folder}"`);
  writeFileSync(join(folder, "package.json"), "{}");
  npm(`install --prefer-offline ./${tarball} eslint@${eslint.version}`, folder);
}
