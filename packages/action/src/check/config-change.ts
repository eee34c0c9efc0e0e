import { isDeepStrictEqual } from "node:util";
import {
  DEFAULT_FILES,
  resolveSettings,
  RULES,
  searchModeOf,
  type Config,
  type IgnoreEntry,
} from "@agent-card-lint/core";
import { attempt, type Failure } from "../attempt.ts";
import type { Versions } from "../repository/versions.ts";
import { findConfig, loadCommittedConfig, type ConfigSearch, type CommittedConfig } from "./project.ts";

/** How a pull request changes the rules that it is checked by. */
export interface ConfigChange {
  /** The config's files that it touches. */
  paths: string[];
  /** A sentence for each check that is lost or weakened. */
  effects: string[];
}

/** The level of each rule, and of each change id that the config names. */
function levelsOf({ extends: preset, rules = {} }: Config): Map<string, string> {
  return new Map([
    ...RULES.map(({ name }) => [name, "off"] as const),
    ...Object.entries(rules).map(([name, level]) => [name, level === "warn" ? "warning" : level] as const),
    ...resolveSettings({ extends: preset, rules }).rules.map(({ rule, severity }) => [rule.name, severity] as const),
  ]);
}

function weakenedRules(before: Config, after: Config): string[] {
  const [oldLevels, levels] = [levelsOf(before), levelsOf(after)];
  return [...new Set([...oldLevels.keys(), ...levels.keys()])].flatMap((name) => {
    const [oldLevel, level] = [oldLevels.get(name), levels.get(name)];
    if (level === oldLevel || level === "error" || oldLevel === "off") return [];
    return level === "off" ? `It switches off ${name}.` : `It sets ${name} to ${level ?? "its default"}.`;
  });
}

const onlyIn = <T>(items: readonly T[] = [], others: readonly T[] = []): T[] =>
  items.filter((item) => !others.some((other) => isDeepStrictEqual(item, other)));

function describeIgnore({ rule, files, pointer, reason }: IgnoreEntry): string {
  return `It ignores ${rule}${pointer ? ` at ${pointer}` : ""} in ${files?.join(", ") ?? "every card"}: "${reason}".`;
}

function effectsOf(before: Config, after: Config): string[] {
  const changesKeys = before.jwks !== undefined && !isDeepStrictEqual(before.jwks, after.jwks);
  const searchesLess = searchModeOf(before) === "content" && searchModeOf(after) === "names";
  return [
    ...weakenedRules(before, after),
    ...onlyIn(after.ignore, before.ignore).map(describeIgnore),
    ...onlyIn(after.exclude, before.exclude).map((glob) => `It excludes "${glob}".`),
    ...onlyIn(before.files ?? DEFAULT_FILES, after.files ?? DEFAULT_FILES).map(
      (glob) => `It no longer lists "${glob}".`,
    ),
    ...(searchesLess ? ["It searches by names alone."] : []),
    ...onlyIn(after.ownFields, before.ownFields).map((key) => `It accepts the field "${key}".`),
    ...onlyIn(before.clients, after.clients).map((client) => `It no longer checks the client "${client}".`),
    ...(before.target === after.target ? [] : [`It sets the target to ${after.target ?? "each card's own"}.`]),
    ...(changesKeys ? [after.jwks === undefined ? "It stops verifying signatures." : "It names another key set."] : []),
  ];
}

/** `touched` are the config's files that are known to have changed. With none, only a difference counts. */
export async function describeConfigChange(
  versions: Versions,
  searched: string[],
  touched: string[],
): Promise<ConfigChange | undefined> {
  const both = await attempt(async () =>
    Promise.all([findConfig(await versions.earlier(), searched), findConfig(versions.subject, searched)]),
  );
  if (both.reason !== undefined) {
    const effects = [`What it switches off could not be worked out. ${both.reason}`];
    return touched.length > 0 ? { paths: touched, effects } : undefined;
  }
  const [before, after] = both.value;
  if (touched.length === 0 && isDeepStrictEqual(before, after)) return undefined;
  const paths = touched.length > 0 ? touched : [after.path ?? before.path ?? ""];
  const effects = effectsOf(before.config, after.config);
  if (before.path !== undefined && after.path !== undefined && before.path !== after.path) {
    effects.push(`Its globs now start from ${after.path}, and no longer from ${before.path}.`);
  }
  return { paths, effects };
}

/**
 * Under `pull_request_target` the base's config is obeyed, but the head's takes its place once it is merged, and so
 * has to work. Unless `isTouched`, the head may only lag behind the base.
 */
export async function loadProposedConfig(
  { subject, earlier }: Versions,
  folder: string,
  search: ConfigSearch,
  isTouched: boolean,
): Promise<{ project?: CommittedConfig; failure?: Failure }> {
  const head = await attempt(() => loadCommittedConfig(subject.commit, folder, search));
  if (head.reason === undefined) return { project: head.value };
  const before = isTouched
    ? undefined
    : await attempt(async () => loadCommittedConfig(await earlier(), folder, search));
  if (before?.reason !== undefined) return {};
  return { failure: { message: `The pull request's config cannot be used. ${head.reason}` } };
}
