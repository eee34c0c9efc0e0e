// Builds all that a release publishes into build/release/, from lib/. It publishes nothing.
import { execSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { buildPlayground } from "./release/playground.ts";
import { buildWheel } from "./release/wheel.ts";
import { buildExtension } from "./vscode/build.ts";

const FOLDER = "build/release";

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });

buildWheel(FOLDER);
await buildExtension(FOLDER);
await buildPlayground(`${FOLDER}/playground`);
execSync(`npm pack --ignore-scripts --loglevel=warn --pack-destination ${FOLDER}`);

for (const name of readdirSync(FOLDER)) console.log(`${FOLDER}/${name}`);
