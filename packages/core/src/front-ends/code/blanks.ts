// `url: ""` is often a blank for other code to fill in: a copy of the card, or a file that imports it. The readers
// follow neither, so a blank counts as unknown where the text of the project could fill it.
import { extensionOf, JAVASCRIPT_EXTENSIONS, PYTHON_EXTENSIONS } from "../../config/content-paths.ts";
import type { TextFile } from "../../contract/front-end.ts";
import type { PlaceInRepository } from "../../contract/repository.ts";
import { mapObjects } from "./map-objects.ts";
import { moduleNameOf, projectFilesIn } from "./project-files.ts";
import type { Member, ObjectValue } from "./values.ts";

/** The fields that are left to run time, each with its spellings. */
const FILLED_LATER = new Map([
  ["url", "url"],
  ["version", "version"],
  ["skills", "skills"],
  ["supportedInterfaces", "supported_?interfaces"],
]);

const isBlank = ({ value }: Member): boolean =>
  value?.kind === "list"
    ? value.elements.length === 0 && !value.isOpen
    : value?.kind === "scalar" && value.value === "";

/** `{ ...card, url }`, `{**card, "url": url}` and `card.model_copy(update={"url": url})`. */
const overrideOf = (key: string) =>
  new RegExp(String.raw`(?:[{(,]\s*(?:\.\.\.|\*\*)[\w.()]+,|\bupdate ?= ?(?:\{|dict\())[^;}]{0,400}?\b${key}\b`, "i");

/** `card.url = …`, `card["url"] = …` and `SKILLS.append(…)`. */
const changeOf = (key: string) =>
  new RegExp(String.raw`(?:\.${key}|["']${key}["']\]) ?\+?=[^=]|${key}(?:["']\])?\.(?:append|extend|push|add)\(`, "i");

function isFilledLater(member: Member, file: TextFile, repository: PlaceInRepository | undefined): boolean {
  const key = FILLED_LATER.get(member.key);
  if (key === undefined || !isBlank(member)) return false;
  const [override, change] = [overrideOf(key), changeOf(key)];
  const start = member.keyPlace?.file === file ? member.keyPlace.range[0] : 0;
  if (override.test(file.text.slice(start))) return true;
  if (!repository) return false;

  const { files, path } = repository;
  const texts = projectFilesIn(files, extensionOf(path) === "py" ? PYTHON_EXTENSIONS : JAVASCRIPT_EXTENSIONS);
  const homes = [path, member.value?.place.file.path ?? path].map(moduleNameOf);
  const fills = (text: string) =>
    homes.some((home) => text.includes(home)) && (change.test(text) || override.test(text));
  return !texts || [...texts].some(([other, text]) => other !== path && fills(text));
}

/** The card with each blank that other code may fill in as an unknown value. */
export function withBlanksUnknown(
  root: ObjectValue,
  file: TextFile,
  repository: PlaceInRepository | undefined,
): ObjectValue {
  const settle = (member: Member): Member =>
    member.value && isFilledLater(member, file, repository)
      ? { ...member, value: { kind: "unknown", place: member.value.place } }
      : member;
  return mapObjects(root, (object, kind) =>
    kind === "card" || kind === "interface" ? { ...object, members: object.members.map(settle) } : object,
  );
}
