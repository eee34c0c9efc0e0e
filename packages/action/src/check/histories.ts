import { mayHoldCard, UserError, type CardFile, type Source } from "@agent-card-lint/core";
import { unreadVersion, type FileHistory, type FileVersion } from "@agent-card-lint/core/compare";
import { attempt } from "../attempt.ts";
import type { Changes } from "../github/changes.ts";
import { MOST_FETCHED_FILES } from "../repository/neighbours.ts";
import type { Versions } from "../repository/versions.ts";
import type { CardFilter } from "./card-filter.ts";
import type { FoundCard } from "./find-cards.ts";
import { readStored, type OpenCard } from "./open-card.ts";
import type { Selection } from "./select.ts";
import { frontEndFor, type CardSources } from "./sources.ts";

export interface HistoryContext {
  selection: Selection;
  /** By real path. A card that could not be read is lacking. */
  opened: ReadonlyMap<string, OpenCard>;
  changes: Changes;
  versions: Versions;
  sources: CardSources;
  filter: CardFilter;
}

type Read<T> = (path: string, content: Source, file: CardFile) => T;

/** Pairs the files that hold a card, or held one, with their earlier versions. `read` makes a version of each. */
export class Histories<T extends FileVersion> {
  constructor(
    private readonly context: HistoryContext,
    private readonly read: Read<T>,
  ) {}

  /** A file that moved is listed twice, as deleted and as added. It throws if the earlier commit is out of reach. */
  async of(cards: readonly FoundCard[]): Promise<(FileHistory & { before?: T | FileVersion })[]> {
    const { changes, versions, sources } = this.context;
    const oldFiles = changes.doubt ? await (await versions.earlier()).list() : undefined;
    const present = cards.map(async (card) => {
      const [{ path }, oldPath] = [card, sources.oldPathOf(card)];
      // A path that leads through a link or a submodule is in no commit's list.
      const isListable = path === card.realPath && !card.isInSubmodule;
      const wasThere = oldFiles && isListable ? oldFiles.has(path) : oldPath === path;
      const before = await this.at(undefined, wasThere ? path : undefined, card);
      return { before, after: this.current(card), ...(!wasThere && { likelyOldPath: oldPath }) };
    });
    const lost = (await this.#lostPaths(oldFiles)).map(async (path) => ({ before: await this.at(undefined, path) }));
    return Promise.all([...present, ...lost]);
  }

  /** The version that was linted. */
  current({ realPath, file }: FoundCard): FileVersion {
    return (
      this.context.opened.get(realPath)?.version ??
      unreadVersion(realPath, file, "The failure is reported with the findings.")
    );
  }

  /** A file in a commit, by default the one before the change. `card` is what it has become. */
  async at(
    commit: string | undefined,
    path: string | undefined,
    card?: FoundCard,
  ): Promise<T | FileVersion | undefined> {
    const { sources, filter, opened, selection } = this.context;
    const place = card ?? { path: path ?? "", realPath: path ?? "", isByContent: selection.isSearched(path ?? "") };
    const described = card?.file ?? filter.describe(place.path, new Set());
    const { value, reason } = await attempt(async () => {
      const earlier = path === undefined ? undefined : await sources.earlier(path, commit);
      const open = card && opened.get(card.realPath);
      const content = open ? await sources.baseline(card, earlier, open.stored.content) : earlier;
      if (!content) return undefined;
      const stored = await sources.placeEarlier(place.path, content, commit);
      const file = { ...described, frontEnd: await frontEndFor(place, content) };
      return readStored(place.path, stored, file, (placed) => this.read(place.realPath, content, placed));
    });
    return reason === undefined ? value : unreadVersion(place.realPath, described, reason);
  }

  /** The files that may have held a card, and now hold none or are gone. */
  async #lostPaths(oldFiles: ReadonlySet<string> | undefined): Promise<string[]> {
    const { selection, changes, versions, sources, filter } = this.context;
    const surviving = new Set(selection.cards.map(({ path }) => path));
    const moved = new Set(selection.cards.map((card) => sources.oldPathOf(card)));
    const patches = new Map(changes.files.map(({ oldPath, patch }) => [oldPath, patch]));
    const others = [...(oldFiles ?? patches.keys())]
      .filter((path) => path !== undefined)
      .filter((path) => !surviving.has(path));
    const certain = others.filter((path) => (selection.isSearched(path) ? moved.has(path) : filter.isCard(path)));
    const possible = others.filter((path) => {
      const patch = patches.get(path);
      return selection.isSearched(path) && !moved.has(path) && (patch === undefined || mayHoldCard(path, patch));
    });
    if (possible.length === 0) return certain;

    // Each takes a request, so a file that is unchanged, or has only moved to where the search looks, is left out.
    const [oldTree, tree] = await Promise.all([(await versions.earlier()).tree(), versions.subject.tree()]);
    const isUnchanged = (path: string) => oldTree.get(path)?.id === tree.get(path)?.id;
    const arrived = [...tree].filter(([path]) => !isUnchanged(path) && selection.isSearched(path));
    const movedContents = new Set(arrived.map(([, { id }]) => id));
    const changed = possible.filter((path) => !isUnchanged(path) && !movedContents.has(oldTree.get(path)?.id ?? ""));
    if (changed.length <= MOST_FETCHED_FILES) return [...certain, ...changed];
    throw new UserError(
      `More than ${MOST_FETCHED_FILES} changed files may have held a card. Narrow the search with "files" or "exclude".`,
    );
  }
}
