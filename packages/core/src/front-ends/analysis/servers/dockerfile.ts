// Reads what the last stage of a Dockerfile runs, and with which variables.
import type { Dockerfile, Instruction, JSONInstruction } from "dockerfile-ast";
import type { Place, TextFile } from "../../../contract/place.ts";
import { LINE_END } from "../../../json/range.ts";
import { loadDockerfileAst } from "./dockerfile-parser.cjs";

/** `$HOST` or `${HOST:-localhost}` */
const SHELL_VARIABLE = /^\$\{?(?<name>\w+)(?::?-(?<otherwise>[^}]*))?\}?$/;

export interface ImageText {
  /** With a variable's value in place of its name. None where that is not known. */
  text: string | undefined;
  /** Set where it is written as a variable: `HOST` for `$HOST`. */
  variable?: string;
  /** The start of the instruction that gives the text. */
  place: Place;
}

export interface ContainerImage {
  path: string;
  /** The words of `ENTRYPOINT` and `CMD`. `["sh", "-c", "serve --host=::"]` has five. */
  command: ImageText[];
  environment: Map<string, ImageText>;
}

/** The instructions of the last stage, after those of the stages that it builds on. */
function finalInstructionsOf(dockerfile: Dockerfile): Set<Instruction> {
  const stages = new Map<string | null, Instruction[]>();
  let stage: Instruction[] = [];
  const starts = new Map(dockerfile.getFROMs().map((from) => [from.getRange().start.line, from]));
  for (const instruction of dockerfile.getInstructions()) {
    const from = starts.get(instruction.getRange().start.line);
    if (from) stages.set(from.getBuildStage(), (stage = [...(stages.get(from.getImage() ?? "") ?? [])]));
    else stage.push(instruction);
  }
  return new Set(stage);
}

function wordsOf(instruction: JSONInstruction): string[] {
  const strings = instruction.getJSONStrings().map((each) => each.getJSONValue());
  const given = strings.length > 0 ? strings : instruction.getArguments().map((each) => each.getValue());
  return given.flatMap((each) => each.split(/[\s="']+/)).filter(Boolean);
}

export function readDockerfile(file: TextFile): ContainerImage {
  const dockerfile = loadDockerfileAst().DockerfileParser.parse(file.text);
  const final = finalInstructionsOf(dockerfile);
  const lineStarts = [0, ...[...file.text.matchAll(LINE_END)].map((end) => end.index + end[0].length)];
  const expand = (text: string, instruction: Instruction, variables?: Map<string, ImageText>): ImageText => {
    const start = lineStarts[instruction.getRange().start.line] ?? 0;
    const place: Place = { file, range: [start, start] };
    const { name, otherwise } = SHELL_VARIABLE.exec(text)?.groups ?? {};
    return name === undefined ? { text, place } : { text: otherwise, place, ...variables?.get(name), variable: name };
  };

  const [environment, inBuild] = [new Map<string, ImageText>(), new Map<string, ImageText>()];
  for (const instruction of dockerfile.getARGs().filter((each) => final.has(each))) {
    const [name, text] = [instruction.getProperty()?.getName(), instruction.getProperty()?.getValue()];
    if (name && text) inBuild.set(name, expand(text, instruction));
  }
  for (const instruction of dockerfile.getENVs().filter((each) => final.has(each))) {
    for (const property of instruction.getProperties()) {
      const value = expand(property.getValue() ?? "", instruction, inBuild);
      for (const variables of [environment, inBuild]) variables.set(property.getName(), value);
    }
  }
  const command = [dockerfile.getENTRYPOINTs(), dockerfile.getCMDs()]
    .flatMap((all) => all.findLast((each) => final.has(each)) ?? [])
    .flatMap((instruction) => wordsOf(instruction).map((word) => expand(word, instruction, environment)));
  return { path: file.path ?? "", command, environment };
}
