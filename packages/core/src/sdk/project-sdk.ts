import * as posix from "pathe";
import type { CodeLanguage } from "../contract/code-languages.ts";
import type { PlaceInRepository, RepositoryFiles } from "../contract/repository.ts";
import { memoize } from "../util/memoize.ts";
import { foldersUpFrom, type Ecosystem } from "./ecosystem.ts";
import { go } from "./go.ts";
import { javascript } from "./javascript.ts";
import { python } from "./python/index.ts";
import { compareReleases, samplesOf } from "./ranges.ts";
import type { RangeStatement, Statement } from "./manifests.ts";
import { statementFinder, type Statements } from "./statements.ts";

/** The official A2A SDK that a project installs, as far as its manifest and lock file tell. */
export interface ProjectSdk {
  language: CodeLanguage;
  packageName: string;
  /** None for an open range, such as `>=0.3` with no lock file: it allows both, and a fresh install gets 1.x. */
  generation: "0.x" | "1.x" | undefined;
  /** Set where a lock file or a pin names one version. */
  version: string | undefined;
  /** The version, or else the range as it is written. */
  range: string;
  /** The file that says so, from the repository's root. */
  path: string;
  /** The framework that brings the SDK, where that file does not pin it. */
  via: string | undefined;
  /** A lock file that the manifest rules out, and that the next install therefore replaces. */
  staleLock: { path: string; version: string } | undefined;
  /** Whether every version that the project may install is older than this one. */
  isBefore(version: string): boolean;
}

const ECOSYSTEMS = [python, javascript, go];

function generationOf(versions: string[]): ProjectSdk["generation"] {
  const old = versions.filter((version) => compareReleases(version, "1") < 0);
  if (old.length === 0) return "1.x";
  return old.length === versions.length ? "0.x" : undefined;
}

const rangesIn = (statements: Statement[]): RangeStatement[] => statements.filter((one) => one.kind === "range");

/** The first requirement rules. Of the statements that fit it, the most exact one tells what is installed. */
function toSdk({ language, packageName }: Ecosystem, statements: Statements): ProjectSdk | undefined {
  const has = (kind: Statement["kind"]) =>
    [...statements.required, ...statements.locked].some((one) => one.kind === kind);
  const locked = rangesIn(statements.locked);
  const required = has("undecided") ? [] : rangesIn(statements.required);
  // A framework's range comes from our own table, so it never overrules a lock file.
  const ruling = required.find(({ via }) => via === undefined);
  const versionsOf = ({ range }: RangeStatement) =>
    (range.pinned === undefined ? samplesOf(range) : [range.pinned]).filter(
      (version) => ruling?.range.allows(version) ?? true,
    );
  const fitting = [...locked, ...required]
    .map((statement) => ({ ...statement, versions: versionsOf(statement) }))
    .filter(({ versions }) => versions.length > 0);
  const best =
    fitting.find(({ range }) => range.pinned !== undefined) ??
    fitting.find(({ versions }) => generationOf(versions) !== undefined) ??
    fitting[0];
  if (!best || (has("indirect") && generationOf(best.versions) === undefined)) return undefined;

  const { path, range, via, versions } = best;
  const stale = locked.some((lock) => lock.range === range) ? undefined : locked[0];
  return {
    language,
    packageName,
    generation: generationOf(versions),
    version: range.pinned,
    range: range.pinned ?? range.text,
    path,
    via,
    staleLock: stale && { path: stale.path, version: stale.range.text },
    isBefore: (version) => versions.every((each) => compareReleases(each, version) < 0),
  };
}

function sdkFinder(files: RepositoryFiles, ecosystem: Ecosystem) {
  const findStatements = statementFinder(files, ecosystem);
  const sdkOf = memoize((statements: Statements) => toSdk(ecosystem, statements));
  const find = (path: string) => {
    const statements = findStatements(path);
    return statements ? [{ sdk: sdkOf(statements), scope: statements.scope }] : [];
  };
  return { language: ecosystem.language, find };
}

const findersFor = memoize(
  (files: RepositoryFiles) => ECOSYSTEMS.map((ecosystem) => sdkFinder(files, ecosystem)),
  new WeakMap(),
);

/**
 * The SDK of the project that holds a file, or none where it is not known. With no language given, the nearest of any;
 * of two that are as near, one of 0.x, since that is the one that a migration can break.
 */
export function findProjectSdk(place: PlaceInRepository | undefined, language?: CodeLanguage): ProjectSdk | undefined {
  if (!place) return undefined;
  const rankOf = (sdk: ProjectSdk | undefined) => (sdk ? 1 + Number(sdk.generation === "0.x") : 0);
  return findersFor(place.files)
    .filter((finder) => language === undefined || finder.language === language)
    .flatMap(({ find }) => find(place.path))
    .sort((a, b) => b.scope.length - a.scope.length || rankOf(b.sdk) - rankOf(a.sdk))[0]?.sdk;
}

/** Makes a test of whether a file's project can only install a package's releases before a version. */
export function installsBefore(ecosystem: Ecosystem, version: string): (place: PlaceInRepository) => boolean {
  const finderFor = memoize((files: RepositoryFiles) => sdkFinder(files, ecosystem), new WeakMap());
  return ({ files, path }) => finderFor(files).find(path)[0]?.sdk?.isBefore(version) ?? false;
}

/** `-r` and `-c` can name a file in any folder. */
const LIKELY_INCLUDED = /(?:requirements|constraints|deps).*\.(?:txt|in)$/;

/**
 * Whether a manifest or lock file at this path could decide the SDK of a file: that of one language, or else of any.
 * Both paths are the repository's.
 */
export function isManifestFor(manifest: string, path: string, language?: CodeLanguage): boolean {
  const ecosystems = ECOSYSTEMS.filter((ecosystem) => language === undefined || ecosystem.language === language);
  if (ecosystems.includes(python) && LIKELY_INCLUDED.test(manifest)) return true;
  const formats = ecosystems.flatMap((ecosystem) => ecosystem.formats);
  return foldersUpFrom(posix.dirname(path))
    .map((folder) => posix.relative(`/${folder}`, `/${manifest}`))
    .some((name) => /^(?:requirements\/)?[^/]+$/.test(name) && formats.some(({ fileName }) => fileName.test(name)));
}

/** `a2a-sdk 0.3.26 (uv.lock)` */
export const describeSdk = ({ packageName, range, path, via }: ProjectSdk): string =>
  `${[packageName, range].join(" ").trim()} (${via === undefined ? path : `through ${via} in ${path}`})`;
