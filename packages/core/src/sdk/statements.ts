import type { RepositoryFiles } from "../contract/repository.ts";
import { memoize } from "../util/memoize.ts";
import { foldersUpFrom, type Ecosystem } from "./ecosystem.ts";
import { Manifests, type Manifest, type Statement } from "./manifests.ts";

export interface Statements {
  /** The nearest folder whose files tell of the SDK, or the script that names it itself. */
  scope: string;
  /** The most trusted first. */
  required: Statement[];
  locked: Statement[];
}

/** Makes a search for what a file, and those in the folders above it, say of one language's SDK. */
export function statementFinder(files: RepositoryFiles, ecosystem: Ecosystem) {
  const manifests = new Manifests(files, ecosystem);
  const filesIn = (folder: string, isLock: boolean) =>
    manifests.in(folder).filter(({ format }) => format.isLock === isLock);

  /** If no file gives a range, each that names the SDK counts as a statement of the kind in `unread`. */
  const statementsIn = (candidates: Manifest[], project: string, unread: "indirect" | "undecided"): Statement[] => {
    const statements = candidates.flatMap(({ path, format }) => manifests.read(path, format.read, project));
    if (statements.some(({ kind }) => kind === "range")) return statements;
    const silent = candidates.filter(({ path }) => !statements.some((statement) => statement.path === path));
    return [...statements, ...silent.flatMap(({ path }) => (manifests.namesSdk(path) ? { kind: unread, path } : []))];
  };

  const mayBeInWorkspace = ({ scope, required }: Statements): boolean =>
    required.every(({ kind }) => kind !== "undecided") &&
    manifests
      .in(scope)
      .some(({ path, format }) => format.mayBeInWorkspace && required.some((one) => one.path === path));

  const imposedIn = (folder: string, project: string): Statement[] =>
    filesIn(folder, false).flatMap(({ path, format: { readForMember } }) =>
      readForMember ? manifests.read(path, readForMember, project) : [],
    );

  const statementsOf = memoize((project: string): Statements | undefined => {
    let found: Statements | undefined;
    for (const folder of foldersUpFrom(project)) {
      const locks = filesIn(folder, true);
      const locked = statementsIn(locks, project, "indirect");
      const required = found
        ? [...imposedIn(folder, found.scope), ...found.required]
        : statementsIn(filesIn(folder, false), project, "undecided");
      if (required.length + locked.length > 0) found = { scope: found?.scope ?? folder, required, locked };
      // A lock file lists all that its project installs, so what lies above it belongs to another project.
      if (locks.length > 0 || (found && !mayBeInWorkspace(found))) break;
    }
    return found;
  });

  const statementsOfScript = (path: string): Statements | undefined => {
    const { script } = ecosystem;
    const required = script?.fileName.test(path) ? manifests.readScript(path, script.read) : [];
    return required.length > 0 ? { scope: path, required, locked: [] } : undefined;
  };

  const statementsAbove = (path: string): Statements | undefined => {
    const project = foldersUpFrom(path)
      .slice(1)
      .find((folder) => manifests.in(folder).length > 0);
    return project === undefined ? undefined : statementsOf(project);
  };

  return (path: string): Statements | undefined => statementsOfScript(path) ?? statementsAbove(path);
}
