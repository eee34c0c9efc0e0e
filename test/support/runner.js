// Runs the bundle as GitHub's runner does, and reads its output as the runner does.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { inject } from "vitest";
import { parse } from "yaml";
import { REPOSITORY, TOKEN } from "./github.js";

export const MANIFEST = parse(readFileSync(new URL("../../action.yml", import.meta.url), "utf8"));
export const SERVER_URL = "https://git.example.com";

/** Every command that the runner would obey: `::` after white space, and the older `##[` anywhere. */
export function commandsIn(log) {
  return log.split(/\r\n?|\n/).flatMap((line) => {
    const [, level, properties = "", message] = /^\s*::([^\s:]+)(?: (.*?))?::(.*)$/s.exec(line) ?? [];
    if (level === undefined) return line.includes("##[") ? [{ level: "legacy", message: line }] : [];
    const unescape = (value) => value.replace(/%(25|0D|0A|3A|2C)/g, decodeURIComponent);
    const pairs = properties.split(",").flatMap((pair) => {
      const [, name, value] = /^(\w+)=(.*)$/s.exec(pair) ?? [];
      return name ? [[name, /line|col/i.test(name) ? Number(value) : unescape(value)]] : [];
    });
    return [{ level, ...Object.fromEntries(pairs), message: unescape(message) }];
  });
}

/** A copy of the bundle, away from any node_modules. All steps share it, so that Node compiles it once. */
function bundleFolder() {
  const folder = join(inject("scratch"), `action-${process.pid}`);
  if (!existsSync(folder)) cpSync(new URL("../../dist", import.meta.url), join(folder, "dist"), { recursive: true });
  return folder;
}

/**
 * Lays out a step in the folder `temp`, and gives what to spawn. `event` has `name`, `sha` and `payload`.
 * `variables` are added to the environment.
 */
function prepareStep({ temp, workspace, apiUrl, event, inputs = {}, variables }) {
  const bundle = bundleFolder();
  const file = (name, content = "") => {
    writeFileSync(join(temp, name), content);
    return join(temp, name);
  };
  const defaults = Object.entries(MANIFEST.inputs).map(([name, input]) => [name, input.default ?? ""]);
  const given = Object.entries({ ...Object.fromEntries(defaults), token: TOKEN, ...inputs });
  const env = {
    PATH: process.env.PATH,
    NODE_COMPILE_CACHE: join(bundle, "cache"),
    GITHUB_API_URL: apiUrl,
    GITHUB_SERVER_URL: SERVER_URL,
    GITHUB_REPOSITORY: REPOSITORY,
    GITHUB_WORKSPACE: workspace,
    GITHUB_EVENT_NAME: event.name,
    GITHUB_SHA: event.sha,
    GITHUB_EVENT_PATH: file("event.json", JSON.stringify(event.payload ?? {})),
    GITHUB_OUTPUT: file("output"),
    GITHUB_STEP_SUMMARY: file("summary.md"),
    ...variables,
    ...Object.fromEntries(given.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, String(value)])),
  };
  return { main: join(bundle, MANIFEST.runs.main), cwd: workspace, env };
}

export async function runStep(step) {
  const { main, cwd, env } = prepareStep(step);
  const child = spawn(process.execPath, [main], { cwd, env });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  const outputs = readFileSync(env.GITHUB_OUTPUT, "utf8").matchAll(/^(.+)<<.+\n(.*)$/gm);
  return {
    status,
    log: stdout + stderr,
    annotations: commandsIn(stdout + stderr),
    summary: readFileSync(env.GITHUB_STEP_SUMMARY, "utf8"),
    outputs: Object.fromEntries([...outputs].map(([, name, value]) => [name, value])),
  };
}
