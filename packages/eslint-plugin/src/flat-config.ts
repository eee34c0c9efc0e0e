import { resolve } from "node:path";
import { cardPathsOf, DEFAULT_FILES, RULES, searchModeOf, type Settings } from "@agent-card-lint/core";
import { isJsonCard, loadSettings, pathFrom, scopeOnDisk, type Project } from "@agent-card-lint/core/node";
import type { ESLint, Linter } from "eslint";
import * as parser from "jsonc-eslint-parser";
import { NAMESPACE } from "./settings.ts";
import { TYPED_RULES_OFF } from "./typed-rules.ts";

function levelsOf({ config, rules }: Settings): Linter.RulesRecord {
  const levels: Linter.RulesRecord = {};
  for (const { rule, severity } of rules) levels[`${NAMESPACE}/${rule.name}`] = severity === "error" ? "error" : "warn";
  for (const { name } of RULES) if (config.rules?.[name] === "off") levels[`${NAMESPACE}/${name}`] = "off";
  return levels;
}

/** It sets no `language`, so that the rules also run under the JSON languages of other plugins. */
export function toFlatConfig(plugin: ESLint.Plugin, name: string, settings: Settings): Linter.Config {
  return {
    name: `${NAMESPACE}/${name}`,
    files: [...DEFAULT_FILES],
    plugins: { [NAMESPACE]: plugin },
    languageOptions: { parser },
    // A comment makes a card invalid, so it must not be able to switch that finding off.
    linterOptions: { noInlineConfig: true },
    rules: {
      ...levelsOf(settings),
      ...TYPED_RULES_OFF,
      // Part of ESLint's recommended set. It does not know JSON strings, and would report a no-break space in prose.
      "no-irregular-whitespace": "off",
    },
  };
}

/**
 * The config's globs start from its own folder, but `defineConfig` refuses a `basePath` inside `extends`. ESLint also
 * takes a function of the absolute path in place of a glob, and that needs none.
 */
function matchersOf(project: Project): object {
  const { folder, config } = project;
  const { isCard, isExcluded } = cardPathsOf(config);
  const fromFolder = (path: string) => pathFrom(folder, resolve(path));
  const isSkipped = (path: string) => path.startsWith("../") || isExcluded(path);
  const named = config.files ? [(path: string) => isCard(fromFolder(path))] : DEFAULT_FILES;
  const scope = scopeOnDisk(folder, project);
  const isOpened = (path: string) => !isSkipped(path) && scope.matchOf(path) === "content";
  const holdsCard = (path: string) => isOpened(fromFolder(path)) && isJsonCard(resolve(path));
  return {
    files: searchModeOf(config) === "content" ? [...named, ["**/*.json", holdsCard]] : [...named],
    // The default names hold in every folder. Only the config's own globs start from its folder.
    ...((config.files ?? config.exclude) && { ignores: [(path: string) => isSkipped(fromFolder(path))] }),
  };
}

export function projectToFlatConfig(plugin: ESLint.Plugin, project: Project): Linter.Config {
  const settings = loadSettings(project);
  const { target, migrateTo, clients, ownFields, ignore } = project.config;
  const basePath = project.folder;
  const levels = Object.fromEntries(settings.rules.map(({ rule, severity }) => [rule.name, severity]));
  // The keys go in by value, so that `eslint --cache` notices when they change.
  const jwks = settings.jwks && { keys: settings.jwks.map(({ jwk }) => jwk) };
  return {
    ...toFlatConfig(plugin, "fromConfig", settings),
    ...matchersOf(project),
    settings: { [NAMESPACE]: { basePath, levels, target, migrateTo, clients, jwks, ownFields, ignore } },
  };
}
