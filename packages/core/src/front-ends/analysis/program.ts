import type { PlaceInRepository } from "../../contract/repository.ts";
import { lazily } from "../../util/lazily.ts";
import { memoize } from "../../util/memoize.ts";
import type { Module } from "../tree/module.ts";
import type { Dialect } from "./dialect.ts";
import { Memo, type Tracked } from "./memo.ts";
import { ModuleGraph } from "./modules/graph.ts";
import { Names } from "./modules/names.ts";
import { SourceFiles, sourceFilesOf } from "./modules/source-files.ts";
import { ServerParts } from "./servers/parts.ts";
import { Flow } from "./uses/flow.ts";
import type { Evaluate } from "./values/evaluated.ts";
import { Evaluator } from "./values/evaluator.ts";

/** The files of one language in one version of a repository, and all that has been worked out about them. */
export class Program {
  readonly #memo = new Memo();
  readonly #evaluator: Evaluator;
  readonly names: Names;
  readonly flow: Flow;
  /** For deciding on a fix. Tests say nothing about a value, but a fix must not break them. */
  readonly flowWithTests: () => Flow;
  readonly evaluate: Evaluate;
  readonly serverParts: ServerParts | undefined;

  constructor(readonly graph: ModuleGraph) {
    this.names = new Names(graph, this.#memo);
    this.flow = new Flow(graph, this.names, this.#memo, false);
    this.flowWithTests = lazily(() => new Flow(graph, this.names, this.#memo, true));
    this.#evaluator = new Evaluator(this.flow, this.#memo);
    this.evaluate = this.#evaluator.top.evaluate;
    const { servers } = graph.dialect;
    this.serverParts = servers && new ServerParts(servers, this.flow, this.evaluate, this.#memo);
  }

  /** Reads a file that is not source code, and records that the current cards depend on it. */
  read(path: string): string | undefined {
    this.#memo.note(path);
    return this.graph.files.textOf(path);
  }

  /** Reads the cards of one file, and gives the files that the result depends on. */
  track<Result>(read: () => Result): Tracked<Result> {
    this.#evaluator.resetBudget();
    this.graph.budget.reset();
    return this.#memo.apart(read);
  }
}

const savedProgramOf = memoize(
  (files: SourceFiles) => memoize((dialect: Dialect) => new Program(new ModuleGraph(dialect, files))),
  new WeakMap(),
);

/** All the saved files of a run share one program. A text that differs from the saved one gets its own. */
export function programWith(module: Module, dialect: Dialect, repository: PlaceInRepository | undefined): Program {
  const files = repository ? sourceFilesOf(repository.files) : new SourceFiles(undefined);
  const saved = repository && savedProgramOf(files)(dialect);
  const isSaved =
    repository && files.textOf(repository.path) === module.file.text && saved?.graph.open(repository.path) === module;
  return saved && isSaved ? saved : new Program(new ModuleGraph(dialect, files, module));
}
