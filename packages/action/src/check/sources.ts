import {
  findProjectSdk,
  isCodePath,
  loadFrontEnd,
  loadFrontEndByContent,
  MAX_BYTES,
  MAX_SEARCHED_BYTES,
  memoize,
  UserError,
  type FrontEnd,
  type PlaceInRepository,
} from "@agent-card-lint/core";
import type { StoredFile } from "@agent-card-lint/core/history";
import { attempt } from "../attempt.ts";
import type { ChangedFile, Changes } from "../github/changes.ts";
import type { ApiSnapshot } from "../repository/api-snapshot.ts";
import { hasLinesOf, isCheckoutOf, lfsTargetOf } from "../repository/blobs.ts";
import { Neighbours, type WithNeighbours } from "../repository/neighbours.ts";
import { routeOf, submoduleOf } from "../repository/paths.ts";
import type { Snapshot } from "../repository/snapshot.ts";
import type { Versions } from "../repository/versions.ts";
import type { RepositoryCard } from "./find-cards.ts";
import { relocatorBetween, type Relocate } from "./line-map.ts";
import { renderLike } from "./template.ts";

export interface FetchedFile extends StoredFile {
  content: Uint8Array;
  /** As `inRepository`, but it tells of a neighbour that could not be read, and does not throw. */
  withNeighbours: <T>(work: (place: PlaceInRepository) => T) => Promise<WithNeighbours<T>>;
}

/** A file that was found by its content gets a parser only if its text suggests a card. */
export const frontEndFor = (
  file: Pick<RepositoryCard, "path" | "isByContent">,
  content: Uint8Array,
): Promise<FrontEnd> => (file.isByContent ? loadFrontEndByContent(file.path, content) : loadFrontEnd(file.path));

/** The one place that decides, for each card, where its bytes come from and what it is compared with. */
export class CardSources {
  readonly #listed: Map<string | undefined, ChangedFile>;
  readonly #neighboursIn = memoize((snapshot: Snapshot) => new Neighbours(snapshot));

  constructor(
    private readonly versions: Versions,
    private readonly changes: Changes,
  ) {
    this.#listed = new Map(changes.files.map((file) => [file.path, file]));
  }

  /** The version that decides the verdict: what an earlier step wrote, or else the linted commit's. */
  async subject({ path, realPath }: RepositoryCard): Promise<FetchedFile> {
    const { subject } = this.versions;
    const content = await subject.read(realPath, isCodePath(realPath) ? MAX_SEARCHED_BYTES : MAX_BYTES);
    if (content) return this.#versionOf(subject, realPath, content);
    const inSubmodule = await this.#readInSubmodule(subject, realPath);
    if (inSubmodule) return this.#versionOf(subject, realPath, inSubmodule);
    const what = realPath === path ? path : `${realPath}, which ${path} links to`;
    throw new UserError(`Cannot read ${what}: no commit or earlier step made it, or the token may not read it.`);
  }

  /**
   * The version whose lines GitHub shows: the head's for a test merge, and the committed one for a generated card.
   * It is `subject` itself where they are known to be the same, and none where the head lacks the file.
   */
  async shown(card: RepositoryCard, subject: FetchedFile): Promise<FetchedFile | undefined> {
    const { head, subject: workspace } = this.versions;
    const { realPath, isGenerated } = card;
    if (isGenerated && !(await workspace.tree()).has(realPath)) return undefined;
    const snapshot = head ?? (isGenerated ? workspace.commit : undefined);
    if (!snapshot) return subject;
    const isSameFile = isCheckoutOf(this.#listed.get(realPath)?.blob, subject.content);
    // The same code can still import other values in the head.
    if (isSameFile && !isCodePath(card.path)) return subject;
    const content = isSameFile ? subject.content : await snapshot.read(realPath);
    return content && this.#versionOf(snapshot, realPath, content);
  }

  /** Moves positions in an imported file to the head's lines. They stay if the head cannot be read. */
  async importToHead(path: string): Promise<Relocate> {
    const { head, subject } = this.versions;
    const { value: [linted, shown] = [] } = await attempt(
      () => head && Promise.all([subject.read(path), head.read(path)]),
    );
    return relocatorBetween(linted, shown);
  }

  /** What the report says about where a card came from, unless that is the commit. */
  describeOrigin({ realPath, isGenerated }: RepositoryCard): { notes: string[]; warnings: string[] } {
    if (!isGenerated) return { notes: [], warnings: [] };
    const note = `An earlier step wrote ${realPath}, so it was linted as it is on disk.`;
    if (!this.versions.subject.isWrittenFromOtherCommit) return { notes: [note], warnings: [] };
    return { notes: [], warnings: [`${note} The checkout holds another commit, so it may lack this change.`] };
  }

  /** The pull request's diff, if it is one of this very content. */
  patchOf({ realPath }: RepositoryCard, content: Uint8Array): string | undefined {
    const listed = this.#listed.get(realPath);
    return hasLinesOf(listed?.blob, content) ? listed?.patch : undefined;
  }

  /** Where GitHub says that the card was before. None for a new file. */
  oldPathOf({ path }: RepositoryCard): string | undefined {
    const listed = this.#listed.get(path);
    return listed ? listed.oldPath : path;
  }

  /** Whether the card can differ from its earlier version. */
  mayDiffer({ isChanged, isGenerated, hasChangedContext = false }: RepositoryCard): boolean {
    return (
      this.versions.isChange && (isChanged || isGenerated || hasChangedContext || this.changes.doubt !== undefined)
    );
  }

  /** A file before the change, or at the given commit. None only if it is certain that there was no such file. */
  async earlier(path: string, commit?: string): Promise<Uint8Array | undefined> {
    const snapshot = await this.#snapshotAt(commit);
    const content = await snapshot.read(path);
    if (content) return this.#throughLfs(path, content);
    // A 404 proves nothing: it may mean "not allowed", or that the way leads through a link or a submodule.
    const tree = await snapshot.tree();
    const { realPath } = await routeOf(snapshot, path);
    if (!tree.has(realPath)) return this.#readInSubmodule(snapshot, realPath);
    const linked = realPath === path ? undefined : await snapshot.read(realPath);
    if (!linked) throw new UserError("GitHub lists it, but does not give it.");
    return this.#throughLfs(realPath, linked);
  }

  /** Some `content`, as if it stood at a path before the change or in the given commit. */
  async placeEarlier(path: string, content: Uint8Array, commit?: string): Promise<FetchedFile> {
    const snapshot = await this.#snapshotAt(commit);
    return this.#versionOf(snapshot, isCodePath(path) ? (await routeOf(snapshot, path)).realPath : path, content);
  }

  /** Whether the change moves a file's project to another generation of the SDK. True where that cannot be told. */
  async hasOtherSdk(path: string): Promise<boolean> {
    const generationIn = (snapshot: Snapshot) =>
      this.#neighboursIn(snapshot).use((files) => findProjectSdk({ files, path })?.generation);
    const now = await generationIn(this.versions.subject);
    const { value: before } = await attempt(async () => generationIn(await this.versions.earlier()));
    return !before || (now.gap ?? before.gap) !== undefined || now.value !== before.value;
  }

  /** What a card is compared with, given its `earlier` version. A generated card is never new: it needs a snapshot. */
  async baseline(card: RepositoryCard, earlier: Uint8Array | undefined, content: Uint8Array) {
    if (!card.isGenerated) return earlier;
    const { subject } = this.versions;
    const { realPath } = card;
    const isCommitted = (await subject.tree()).has(realPath);
    const committed = isCommitted ? await this.earlier(realPath, subject.commit.commit) : undefined;
    if (committed) return renderLike(earlier ?? committed, committed, content);
    if (earlier) return earlier;
    throw new UserError(
      `An earlier step generates it, and no version is committed. Generate it, and commit it as a snapshot with "git add --force ${realPath}".`,
    );
  }

  async #snapshotAt(commit: string | undefined): Promise<ApiSnapshot> {
    return commit === undefined ? this.versions.earlier() : this.versions.at(commit);
  }

  #versionOf(snapshot: Snapshot, path: string, stored: Uint8Array): FetchedFile {
    const neighbours = this.#neighboursIn(snapshot);
    const withNeighbours: FetchedFile["withNeighbours"] = (work) => neighbours.use((files) => work({ files, path }));
    return {
      content: this.#throughLfs(path, stored),
      withNeighbours,
      async inRepository(work) {
        const { value, gap } = await withNeighbours(work);
        if (gap === undefined || !isCodePath(path)) return value;
        // The card's faults would pass for unknown values.
        throw new UserError(`${path} needs a file that could not be read. ${gap}`);
      },
    };
  }

  /** For a file in Git LFS, git and the API hold only a pointer. */
  #throughLfs(path: string, stored: Uint8Array): Uint8Array {
    const id = lfsTargetOf(stored);
    const content = id === undefined ? stored : this.versions.subject.disk.readLfsObject(id, path);
    if (content) return content;
    throw new UserError(
      `${path} is in Git LFS, and this version was not downloaded. Give the checkout "lfs: true", and get other commits' files with "git lfs fetch".`,
    );
  }

  /** None for a path in no submodule. The API does not reach into one, so it has to be on disk. */
  async #readInSubmodule(snapshot: Pick<ApiSnapshot, "tree">, path: string): Promise<Uint8Array | undefined> {
    const { value: tree } = await attempt(() => snapshot.tree());
    const submodule = tree && submoduleOf(tree, path);
    const commit = submodule && tree.get(submodule)?.id;
    if (!submodule || !commit) return undefined;
    const content = this.versions.subject.disk.readInSubmodule(submodule, commit, path);
    if (content) return content;
    throw new UserError(
      `Cannot read ${path} in commit ${commit.slice(0, 7)} of the submodule ${submodule}. Give the checkout "submodules: true" and "fetch-depth: 0".`,
    );
  }
}
