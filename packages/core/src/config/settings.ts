import type { Config, IgnoreEntry, Level } from "../contract/config.ts";
import type { Severity } from "../contract/finding.ts";
import type { Rule } from "../contract/rule.ts";
import type { KeySet } from "../contract/rule-settings.ts";
import type { Settings } from "../contract/settings.ts";
import type { Json } from "../json/value.ts";
import { readKeySet } from "../signing/key-set.ts";
import { compileIgnores } from "./ignores.ts";

export function toSeverity(level: Level): Severity | undefined {
  if (level === "off") return undefined;
  return level === "error" ? "error" : "warning";
}

function severityOf(rule: Rule, config: Config): Severity | undefined {
  const byPreset = rule.isAdvice && config.extends !== "all" ? "off" : rule.severity;
  return toSeverity(config.rules?.[rule.name] ?? byPreset);
}

function resolveKeys({ jwks }: Config, readKeys?: (path: string) => Json): KeySet | undefined {
  if (typeof jwks !== "string") return jwks && readKeySet(jwks, `The option "jwks"`);
  if (!readKeys) throw new Error("A host that accepts a jwks path must read it.");
  return readKeySet(readKeys(jwks), jwks);
}

/** `readKeys` gives the content of the file that `jwks` names: only a host can read one. */
export function settingsFor(rules: readonly Rule[], config: Config, readKeys?: (path: string) => Json): Settings {
  const { target, migrateTo, clients = [], ignore = [] } = config;
  return {
    config,
    rules: rules.flatMap((rule) => {
      const severity = severityOf(rule, config);
      return severity ? [{ rule, severity }] : [];
    }),
    target,
    migrateTo,
    clients,
    jwks: resolveKeys(config, readKeys),
    ignoresFor: compileIgnores(ignore),
  };
}

/** The entries for rules that are on which suppressed nothing. Only a run over every card can tell. */
export function unusedIgnores({ config, rules }: Settings, used: ReadonlySet<IgnoreEntry>): IgnoreEntry[] {
  return (config.ignore ?? []).filter(
    (entry) => !used.has(entry) && rules.some(({ rule }) => rule.name === entry.rule),
  );
}
