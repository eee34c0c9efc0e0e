// What a project's Dockerfile or Containerfile gives the program that it starts.
import * as posix from "pathe";
import type { TextFile } from "../../../contract/place.ts";
import { foldersUpFrom } from "../../../sdk/ecosystem.ts";
import type { Program } from "../program.ts";
import { readDockerfile, type ContainerImage, type ImageText } from "./dockerfile.ts";
import type { Setting } from "./settings.ts";

const IMAGE_FILE = /^(?:Docker|Container)file(?:\.(?!dockerignore$)[\w-]+)?$|\.(?:Docker|Container)file$/i;
const MAIN_IMAGE = /(?:^|\/)(?:Docker|Container)file$/i;
const COMPOSE_FILE = /^(?:docker-)?compose\b.*\.ya?ml$/;

const foldersAbove = (path: string): string[] => foldersUpFrom(path).slice(1);

function filesIn(folder: string, name: RegExp | undefined, program: Program): TextFile[] {
  const names = [...program.graph.files.namesIn(folder)].filter((each) => name?.test(each));
  return names.sort().flatMap((each) => {
    const path = posix.join(folder, each);
    const text = program.read(path);
    return text === undefined ? [] : { path, text };
  });
}

/** The image files of the nearest folder that has any, up to the root of the file's own project. */
function projectFilesFor(path: string, program: Program): { images: TextFile[]; manifests: TextFile[] } {
  for (const folder of foldersAbove(path)) {
    const hasSubfolder = program.graph.files.namesIn(folder).has("docker");
    const folders = hasSubfolder ? [folder, posix.join(folder, "docker")] : [folder];
    const images = folders.flatMap((each) => filesIn(each, IMAGE_FILE, program));
    const manifests = filesIn(folder, program.serverParts?.table.project.manifest, program);
    if (images.length + manifests.length > 0) return { images, manifests };
  }
  return { images: [], manifests: [] };
}

/** The containers that may run the program of which one file is a part. */
export class Containers {
  readonly #images: ContainerImage[];
  readonly #scripts: Map<string, string>;

  constructor(
    path: string,
    private readonly program: Program,
  ) {
    const { images, manifests } = projectFilesFor(path, program);
    const { scriptsIn } = program.serverParts?.table.project ?? {};
    this.#scripts = new Map(images.length > 0 && scriptsIn ? manifests.flatMap(scriptsIn) : []);
    // Of several images, one may be for another service, such as a web front end with a HOST of its own.
    const all = images.map(readDockerfile);
    const named = all.filter((image) => this.#indexOfProgram(image, path) !== -1);
    this.#images = named.length > 0 ? named : all.filter((image) => all.length === 1 || MAIN_IMAGE.test(image.path));
  }

  /** What each image sets a setting to. */
  valuesOf({ flags, variables, source }: Setting): ImageText[] {
    return this.#images.flatMap((image) => {
      const { command, environment } = image;
      const after = (names: string[], start: number) =>
        command.findLast((_, index) => index > start + 1 && names.includes(command[index - 1]?.text ?? ""));
      // In `uvicorn main:app --host 0.0.0.0`, the flag is not the program's.
      const start = source?.file.path === undefined ? -1 : this.#indexOfProgram(image, source.file.path);
      const [inEnvironment] = variables.flatMap((name) => after([name], -1) ?? environment.get(name) ?? []);
      return (start === -1 ? undefined : after(flags, start)) ?? inEnvironment ?? [];
    });
  }

  /** The hosts that the commands listen on: the `$HOST` of `uvicorn main:app --host $HOST`. */
  get hosts(): ImageText[] {
    return this.#images.flatMap(({ command }) => command.filter((_, index) => command[index - 1]?.text === "--host"));
  }

  /** Where a command names a source file: `src/app.py`, `src.app`, a script for it, its folder, or `.` beside it. */
  #indexOfProgram(image: ContainerImage, path: string): number {
    const { dir, name, ext } = posix.parse(path);
    const isEntry = name === this.program.serverParts?.table.project.entryName;
    return image.command.findIndex(({ text = "" }) => {
      if (text === ".") return isEntry && posix.dirname(image.path) === posix.dirname(path);
      const word = this.#scripts.get(posix.basename(text)) ?? (text.endsWith(ext) ? text.slice(0, -ext.length) : text);
      const last = word.split(/[/.]/).findLast(Boolean);
      return last === name || (isEntry && last === posix.basename(dir));
    });
  }
}

/** The numbers in a project's container files. Any may be a port that a container publishes, or that its command sets. */
export function containerNumbersFor(path: string, program: Program): string[] {
  const composed = foldersAbove(path).flatMap((folder) => filesIn(folder, COMPOSE_FILE, program));
  const files = [...projectFilesFor(path, program).images, ...composed];
  return files.flatMap(({ text }) => text.match(/\b\d{2,5}\b/g) ?? []);
}
