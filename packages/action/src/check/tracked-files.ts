import { mayHoldCard, UserError } from "@agent-card-lint/core";
import type { OpenFile, TrackedFile } from "@agent-card-lint/core/history";
import type { Changes } from "../github/changes.ts";
import { MOST_FETCHED_FILES } from "../repository/neighbours.ts";
import type { Versions } from "../repository/versions.ts";
import type { CardFilter } from "./card-filter.ts";
import type { RepositoryCard } from "./find-cards.ts";
import type { OpenCard } from "./open-card.ts";
import type { Selection } from "./select.ts";
import type { CardSources } from "./sources.ts";

export interface ChangeUnderCheck {
  selection: Selection;
  /** By real path. A card that could not be read is not here. */
  opened: ReadonlyMap<string, OpenCard>;
  changes: Changes;
  versions: Versions;
  sources: CardSources;
  filter: CardFilter;
}

const NO_FILE: OpenFile = () => undefined;

/** The files that hold a card, or held one, each with its earlier version. */
export class TrackedFiles {
  constructor(private readonly change: ChangeUnderCheck) {}

  /** It throws if the earlier commit is out of reach. */
  async of(cards: readonly RepositoryCard[]): Promise<TrackedFile[]> {
    const { changes, versions, sources } = this.change;
    const oldFiles = changes.doubt ? await (await versions.earlier()).list() : undefined;
    const present = cards.map((card) => {
      const [{ path }, oldPath] = [card, sources.oldPathOf(card)];
      // A path that leads through a link or a submodule is in no commit's list.
      const isListable = path === card.realPath && !card.isInSubmodule;
      const wasThere = oldFiles && isListable ? oldFiles.has(path) : oldPath === path;
      const file = this.at(path, card);
      return wasThere ? file : { ...file, before: () => this.#open(undefined, card), likelyOldPath: oldPath };
    });
    return [...present, ...(await this.#lostPaths(oldFiles)).map((path) => this.at(path))];
  }

  /** `card` is what the file has become. `before` opens it in `commit`, by default the one before the change. */
  at(path: string, card?: RepositoryCard, commit?: string): TrackedFile {
    const { filter, selection } = this.change;
    return {
      name: card?.realPath ?? path,
      file: card?.file ?? filter.describe(path, new Set()),
      isByContent: card?.isByContent ?? selection.isSearched(path),
      before: () => this.#open(path, card, commit),
      after: card ? () => this.#linted(card) : NO_FILE,
    };
  }

  #linted({ realPath }: RepositoryCard) {
    const open = this.change.opened.get(realPath);
    if (!open) throw new UserError("The failure is reported with the findings.");
    return { ...open.stored, readAs: open.file };
  }

  /** A generated card has a baseline even without a `path`. */
  async #open(path: string | undefined, card: RepositoryCard | undefined, commit?: string) {
    const { sources, opened } = this.change;
    const earlier = path === undefined ? undefined : await sources.earlier(path, commit);
    const open = card && opened.get(card.realPath);
    const content = open ? await sources.baseline(card, earlier, open.stored.content) : earlier;
    return content && sources.placeEarlier(card?.path ?? path ?? "", content, commit);
  }

  /** The files that may have held a card, and now hold none or are gone. */
  async #lostPaths(oldFiles: ReadonlySet<string> | undefined): Promise<string[]> {
    const { selection, changes, versions, sources, filter } = this.change;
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

    // Each can cost an API request, so leave out the files that are unchanged or have only been renamed.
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
