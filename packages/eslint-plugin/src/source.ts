import { resolve } from "node:path";
import {
  cardPathsOf,
  CODE_EXTENSIONS,
  CODE_LANGUAGES,
  exclusionsOf,
  isCodePath,
  loadFrontEnd,
  normalGlobs,
  supplyWasm,
} from "@agent-card-lint/core";
import { loadProject, pathFrom, scopeOnDisk, shippedWasm } from "@agent-card-lint/core/node";
import type { Linter } from "eslint";
import { codeFrontEnds } from "./code-files.ts";
import plugin from "./index.ts";
import { textProcessor } from "./text-processor.ts";
import { NAMESPACE } from "./settings.ts";
import { TYPED_RULES_OFF } from "./typed-rules.ts";

supplyWasm(shippedWasm);
for (const extension of CODE_EXTENSIONS) {
  codeFrontEnds.set(extension, await loadFrontEnd(`card.${extension}`));
}

const { folder, config } = loadProject(process.cwd());
const { plugins, settings, rules: presetRules = {} } = plugin.fromConfig();
const rules = Object.fromEntries(Object.entries(presetRules).filter(([name]) => name.startsWith(`${NAMESPACE}/`)));
const excluded = normalGlobs(exclusionsOf(config), true);
const listed = normalGlobs(cardPathsOf(config).globs.filter(isCodePath), false);
const scope = scopeOnDisk(folder, { folder, config: { search: "content" } });

/** ESLint takes a function of the absolute path in place of a glob, though its types do not say so. */
const notSearched: object = {
  ignores: [(path: string) => scope.matchOf(pathFrom(folder, resolve(path))) === undefined, ...excluded],
};

/** One config for the files that a search would open, and one for those that `files` names, which may be tests. */
function configsFor(language: keyof typeof CODE_LANGUAGES, extra: Linter.Config): Linter.Config[] {
  const { extensions } = CODE_LANGUAGES[language];
  const named = listed.filter((glob) => extensions.some((extension) => glob.endsWith(`.${extension}`)));
  const searched = config.search === "names" ? [] : extensions.map((extension) => `**/*.${extension}`);
  const selections = [
    { files: searched, ...notSearched },
    { files: named, ignores: excluded },
  ];
  return selections
    .filter(({ files }) => files.length > 0)
    .map((selection) => ({
      name: `${NAMESPACE}/source/${language}`,
      ...((config.files ?? config.exclude) && { basePath: folder }),
      ...selection,
      plugins,
      settings,
      rules,
      ...extra,
    }));
}

const processed: Linter.Config = {
  rules: { ...rules, ...TYPED_RULES_OFF },
  processor: textProcessor({ rules, settings }),
};

// Each of these lints the cards of one language alone, so that a project's TypeScript and JSX need no parser.
export const python: Linter.Config[] = configsFor("python", processed);
export const go: Linter.Config[] = configsFor("go", processed);
export const java: Linter.Config[] = configsFor("java", processed);
export const csharp: Linter.Config[] = configsFor("csharp", processed);

/** Lints the cards in every language. It sets no parser: TypeScript and JSX need the user's own. */
const source: Linter.Config[] = [configsFor("javascript", {}), python, go, java, csharp].flat();

export default source;
