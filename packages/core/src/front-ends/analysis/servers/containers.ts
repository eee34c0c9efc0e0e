// What a project's Dockerfile or Containerfile gives the program that it starts.
import { DockerfileParser, type Dockerfile, type Instruction, type JSONInstruction } from "dockerfile-ast";
import * as posix from "pathe";
import type { Place, TextFile } from "../../../contract/place.ts";
import { LINE_END } from "../../../json/range.ts";
import { foldersUpFrom } from "../../../sdk/ecosystem.ts";
import type { Program } from "../program.ts";
import type { Setting } from "./settings.ts";

const IMAGE_FILE = /^(?:Docker|Container)file(?:\.(?!dockerignore$)[\w-]+)?$|\.(?:Docker|Container)file$/i;
const COMPOSE_FILE = /^(?:docker-)?compose\b.*\.ya?ml$/;
const MANIFEST = /^(?:pyproject\.toml|requirements\.txt|package\.json)$/;
/** The files that run where a command names their folder. */
const ENTRY_FILE = /^(?:__main__|index)$/;
/** `$HOST` or `${HOST:-localhost}` */
const SHELL_VARIABLE = /^\$\{?(?<name>\w+)(?::?-(?<otherwise>[^}]*))?\}?$/;

interface ContainerValue {
  text: string;
  place: Place;
}

const foldersAbove = (path: string): string[] => foldersUpFrom(path).slice(1);

function filesIn(folder: string, name: RegExp, program: Program): TextFile[] {
  const paths = [...program.graph.files.namesIn(folder)].filter((each) => name.test(each));
  return paths.sort().flatMap((each) => {
    const path = posix.join(folder, each);
    const text = program.read(path);
    return text === undefined ? [] : { path, text };
  });
}

/** Those of the nearest folder that has any, up to the root of the file's own project. */
function imageFilesFor(path: string, program: Program): TextFile[] {
  for (const folder of foldersAbove(path)) {
    const files = filesIn(folder, IMAGE_FILE, program);
    if (files.length > 0 || [...program.graph.files.namesIn(folder)].some((name) => MANIFEST.test(name))) return files;
  }
  return [];
}

/** The instructions of the last stage, after those of the stages that it builds on. */
function finalInstructionsOf(dockerfile: Dockerfile): Instruction[] {
  const stages = new Map<string | null, Instruction[]>();
  let stage: Instruction[] = [];
  const starts = new Map(dockerfile.getFROMs().map((from) => [from.getRange().start.line, from]));
  for (const instruction of dockerfile.getInstructions()) {
    const from = starts.get(instruction.getRange().start.line);
    if (from) stages.set(from.getBuildStage(), (stage = [...(stages.get(from.getImage() ?? "") ?? [])]));
    else stage.push(instruction);
  }
  return stage;
}

/** `["sh", "-c", "serve --host=::"]` has five words. */
function wordsOf(instruction: JSONInstruction): string[] {
  const strings = instruction.getJSONStrings().map((each) => each.getJSONValue());
  const given = strings.length > 0 ? strings : instruction.getArguments().map((each) => each.getValue());
  return given.flatMap((each) => each.split(/[\s="']+/));
}

/** Whether a word of a command names a source file: `src/app.py`, `src.app`, its folder, or `.` beside it. */
function namesProgram(word: string, path: string, image: string): boolean {
  const { dir, name, ext } = posix.parse(path);
  if (word === ".") return ENTRY_FILE.test(name) && posix.dirname(image) === posix.dirname(path);
  const last = (word.endsWith(ext) ? word.slice(0, -ext.length) : word).split(/[/.]/).findLast(Boolean);
  return last === name || (ENTRY_FILE.test(name) && last === posix.basename(dir));
}

function valueInImage(file: TextFile, { flags, variables, source }: Setting): ContainerValue | undefined {
  const dockerfile = DockerfileParser.parse(file.text);
  const final = new Set(finalInstructionsOf(dockerfile));
  const lineStarts = [0, ...[...file.text.matchAll(LINE_END)].map((end) => end.index + end[0].length)];
  const at = (instruction: Instruction, text: string): ContainerValue => {
    const start = lineStarts[instruction.getRange().start.line] ?? 0;
    return { text, place: { file, range: [start, start] } };
  };

  const command = [dockerfile.getENTRYPOINTs(), dockerfile.getCMDs()]
    .flatMap((all) => all.findLast((each) => final.has(each)) ?? [])
    .flatMap((instruction) => wordsOf(instruction).map((word) => ({ word, instruction })));
  // In `uvicorn main:app --host 0.0.0.0`, the flag is not the program's.
  const start = command.findIndex(({ word }) => namesProgram(word, source?.file.path ?? "", file.path ?? ""));
  const flag = source && start !== -1 ? command.findLastIndex(({ word }) => flags.includes(word)) : -1;
  const given = flag > start ? command[flag + 1] : undefined;
  const { name, otherwise } = SHELL_VARIABLE.exec(given?.word ?? "")?.groups ?? {};
  if (given && name === undefined) return at(given.instruction, given.word);

  const set = dockerfile
    .getENVs()
    .filter((each) => final.has(each))
    .flatMap((instruction) => instruction.getProperties().map((property) => ({ property, instruction })));
  const [found] = (name === undefined ? variables : [name]).flatMap(
    (variable) => set.findLast(({ property }) => property.getName() === variable) ?? [],
  );
  if (found) return at(found.instruction, found.property.getValue() ?? "");
  return given && otherwise !== undefined ? at(given.instruction, otherwise) : undefined;
}

/** What the containers of the project that holds `path` set a setting to. */
export function containerValuesOf(setting: Setting, path: string, program: Program): ContainerValue[] {
  if (setting.flags.length + setting.variables.length === 0) return [];
  return imageFilesFor(path, program).flatMap((file) => valueInImage(file, setting) ?? []);
}

/** Any of them may be a port that a container publishes, or that its command sets. */
export function containerNumbersFor(path: string, program: Program): string[] {
  const composed = foldersAbove(path).flatMap((folder) => filesIn(folder, COMPOSE_FILE, program));
  return [...imageFilesFor(path, program), ...composed].flatMap(({ text }) => text.match(/\b\d{2,5}\b/g) ?? []);
}
