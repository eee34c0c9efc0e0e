// Lints and fixes whole repositories, through the front end that each file's extension selects.
import { filesInMemory } from "../../../../../test/support/repository.js";
import { analyse, applyFixes, resolveSettings } from "../../../src/index.ts";
import { CODE_EXTENSIONS, isCodePath, isSearchedByContent } from "../../../src/config/content-paths.ts";
import { loadFrontEnd } from "../../../src/setup/front-ends.ts";

const frontEnds = new Map();
for (const extension of CODE_EXTENSIONS) frontEnds.set(extension, await loadFrontEnd(`card.${extension}`));

const sourcesOf = (files) => Object.keys(files).filter((path) => isCodePath(path) && isSearchedByContent(path));

const fileIn = (repository, path) => ({
  path,
  isDiscovered: true,
  repository: { files: repository, path },
  frontEnd: frontEnds.get(path.split(".").at(-1)),
});

/** The analysis of each source file, by path, as a search gives it. `more` adds to the repository's object. */
export function analysesOf(files, config = {}, more = {}) {
  const repository = { ...filesInMemory(files), ...more };
  const settings = resolveSettings(config);
  return Object.fromEntries(
    sourcesOf(files).map((path) => [path, analyse(files[path], settings, fileIn(repository, path))]),
  );
}

export const findingsOf = (files, config, more) =>
  Object.values(analysesOf(files, config, more))
    .flatMap(({ findings }) => findings)
    .filter(({ rule }) => rule !== "prefer-v1-interface");

export const rulesOf = (files, config) => findingsOf(files, config).map(({ rule }) => rule);

/** The paths under which cards are listed, one for each card. */
export const cardPathsOf = (files) =>
  Object.entries(analysesOf(files)).flatMap(([path, { cards }]) => cards.map(() => path));

/** The files after `--fix`, which writes each before it reads the next. */
export function fixedFiles(files, config = {}) {
  const fixed = { ...files };
  const settings = resolveSettings(config);
  for (const path of sourcesOf(files)) {
    fixed[path] = applyFixes(fixed[path], settings, fileIn(filesInMemory({ ...fixed }), path)).output ?? fixed[path];
  }
  return fixed;
}
