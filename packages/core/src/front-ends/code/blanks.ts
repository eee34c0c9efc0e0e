// `url: ""` is often a blank for other code to fill in: a copy of the card, or a file that imports it. The readers
// follow neither, so a blank counts as unknown where the text of such code sets its field.
import * as posix from "pathe";
import { isCodePath, isPythonPath, isSearchedByContent } from "../../config/content-paths.ts";
import type { TextFile } from "../../contract/front-end.ts";
import type { RepositoryFiles } from "../../contract/repository.ts";
import { roughTextOf } from "../../json/document.ts";
import { MAX_BYTES } from "../../json/limits.ts";
import { foldersUpFrom } from "../../sdk/ecosystem.ts";
import { memoize } from "../../util/memoize.ts";
import type { CodeCard, CodeContext } from "./language.ts";
import { mapObjects } from "./map-objects.ts";
import type { Member, ObjectValue } from "./values.ts";

/** Each can take the Action a request. */
const MAX_NEARBY_FILES = 100;
const MAX_NEARBY_FOLDERS = 500;

/** The fields that are left to run time, each with its spellings. */
const FILLED_LATER = new Map([
  ["url", "url"],
  ["version", "version"],
  ["skills", "skills"],
  ["supportedInterfaces", "supported_?interfaces"],
]);

/** `{ ...card, url }`, `{**card, "url": url}` and `card.model_copy(update={"url": url})`. */
const overrideOf = (key: string) =>
  new RegExp(String.raw`(?:\{\s*(?:\.\.\.|\*\*)[\w.()]{1,80},|\bupdate ?= ?\{)[^;}]{0,400}?\b${key}\b`, "i");

/** `card.url = …`, `card["url"] = …` and `SKILLS.append(…)`, but not `self.url = …`. */
const changeOf = (key: string) =>
  new RegExp(
    String.raw`(?<!\b(?:self|this)\.)\b${key}(?:(?<=[."']${key})(?:["']\])? ?\+?=[^=]|(?:["']\])?\.(?:append|extend|push)\()`,
    "i",
  );

/** An import of `app/cards.py` or `app/cards/index.ts` has the word `cards`. */
function importOf(path: string): RegExp {
  const { name, dir } = posix.parse(path);
  const module = /^(?:__init__|index)$/.test(name) ? posix.basename(dir) || name : name;
  return new RegExp(String.raw`\b(?:from|import|require)\b[^\n#]{0,200}?\b${module.replace(/\W/g, ".")}\b`);
}

/** A listing does not tell files from folders. `[[...path]]` is a route's folder. */
const isFolderOfSource = (name: string): boolean => !/^\.|\.\w+$/.test(name) && isSearchedByContent(`${name}/any.py`);

/** The source files of a file's language, nearest first: those in and below its folder, then its parent, and so on. */
function filesNear(path: string, files: RepositoryFiles): string[] {
  const seen = new Set<string>();
  const found: string[] = [];
  for (const start of foldersUpFrom(posix.parse(path).dir)) {
    const folders = [start];
    for (const folder of folders) {
      if (seen.has(folder) || seen.size >= MAX_NEARBY_FOLDERS || found.length >= MAX_NEARBY_FILES) continue;
      seen.add(folder);
      for (const name of files.list(folder)) {
        const entry = posix.join(folder, name);
        if (isFolderOfSource(name)) folders.push(entry);
        else if (isCodePath(name) && isPythonPath(name) === isPythonPath(path) && isSearchedByContent(name))
          found.push(entry);
      }
    }
  }
  return found.filter((other) => other !== path).slice(0, MAX_NEARBY_FILES);
}

/** Gives the nearby files that import a file. They are opened as imports, since a change to one can change the card. */
function importerFinder({ repository, imports }: CodeContext): (path: string) => TextFile[] {
  return memoize((path: string) => {
    if (!repository) return [];
    const { files, path: linted } = repository;
    const pattern = importOf(path);
    return filesNear(linted, files)
      .filter((other) => other !== path && pattern.test(roughTextOf(files.read(other, MAX_BYTES) ?? "")))
      .flatMap((other) => imports.open(other) ?? []);
  });
}

function isFilledLater(member: Member, file: TextFile, importersOf: (path: string) => TextFile[]): boolean {
  const key = FILLED_LATER.get(member.key);
  if (key === undefined) return false;
  const [override, change] = [overrideOf(key), changeOf(key)];
  const start = member.keyPlace?.file === file ? member.keyPlace.range[0] : 0;
  if (override.test(file.text.slice(start))) return true;

  const homes = [file.path, member.value?.place.file.path].filter((path) => path !== undefined);
  return homes.flatMap(importersOf).some(({ text }) => change.test(text) || override.test(text));
}

/** Gives each card of a file with the blanks that other code fills in as unknown values, which no fix may move. */
export function blankSettler(file: TextFile, context: CodeContext): (card: CodeCard) => ObjectValue {
  const importersOf = importerFinder(context);
  const settle = (member: Member, { layout }: CodeCard): Member => {
    const { value } = member;
    // v0.3 allows an empty list, so there is no finding to doubt.
    const isEmptyList = value?.kind === "list" && value.elements.length === 0 && !value.isOpen && layout !== "0.3";
    const isBlank = isEmptyList || (value?.kind === "scalar" && value.value === "");
    if (!isBlank || !isFilledLater(member, file, importersOf)) return member;
    return { ...member, value: { kind: "unknown", place: value.place }, isRead: true };
  };
  return (card) =>
    mapObjects(card.root, (object, kind) =>
      kind === "card" || kind === "interface"
        ? { ...object, members: object.members.map((member) => settle(member, card)) }
        : object,
    );
}
