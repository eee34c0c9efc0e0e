import { codeLanguageOf, extensionOf, isCodePath, isManifestFor } from "@agent-card-lint/core";
import { attempt } from "../attempt.ts";
import type { ChangedFile, Changes } from "../github/changes.ts";
import { routeOf, touchedOn } from "../repository/paths.ts";
import type { WorkspaceSnapshot } from "../repository/workspace-snapshot.ts";
import type { RepositoryCard } from "./find-cards.ts";
import { frontEndFor, type CardSources, type FetchedFile } from "./sources.ts";

/** Whether a change can take a file out of those that a card rests on, as by deleting it or one of its imports. */
const mayCutDependency = ({ path, oldPath }: ChangedFile): boolean =>
  oldPath !== undefined && (oldPath !== path || isCodePath(oldPath) || extensionOf(oldPath) === "json");

/** Tells whether a file holds a card, and whether a change reaches it through its imports, importers or manifests. */
export class CardReader {
  /** False where the earlier version could tell nothing new. In doubt, every card is checked anyway. */
  readonly #readsEarlier: boolean;

  constructor(
    private readonly subject: WorkspaceSnapshot,
    private readonly sources: CardSources,
    { files, doubt }: Changes,
    private readonly touched: ReadonlySet<string>,
  ) {
    this.#readsEarlier = doubt === undefined && files.some(mayCutDependency);
  }

  /** Code that cannot be read counts as affected, so that linting it says why. */
  async read(card: RepositoryCard): Promise<RepositoryCard> {
    if (card.isDeclared && !isCodePath(card.path)) return card;
    const { value } = await attempt(() => this.#read(card));
    return value ?? { ...card, isAffected: card.isAffected || isCodePath(card.path) };
  }

  /** The SDK decides which layout a JSON card is held to. Any other change to a manifest leaves the card alone. */
  async withSdkChange(card: RepositoryCard): Promise<RepositoryCard> {
    if (card.isAffected || isCodePath(card.path) || !this.#touchesManifest(card)) return card;
    const hasOtherSdk = await this.sources.hasOtherSdk(card.realPath);
    return { ...card, hasChangedContext: hasOtherSdk, isAffected: hasOtherSdk };
  }

  #touchesManifest({ realPath }: RepositoryCard): boolean {
    return [...this.touched].some((path) => isManifestFor(path, realPath, codeLanguageOf(realPath)));
  }

  async #read(card: RepositoryCard): Promise<RepositoryCard> {
    const stored = await this.sources.subject(card);
    const now = await this.#readVersion(card, stored);
    const { mayHoldCard } = now;
    if (!isCodePath(card.path)) return { ...card, mayHoldCard };

    const readBefore = async () => this.#readVersion(card, await this.sources.placeEarlier(card.path, stored.content));
    const before = this.#readsEarlier && !card.isChanged && !now.isTouched ? await attempt(readBefore) : undefined;
    const isChanged = card.isChanged || now.isTouched || before?.value?.isTouched === true;
    const isBeforeInDoubt =
      before !== undefined && (!before.value || before.value.hasGap || (before.value.isRemote && !now.isRemote));
    const written = await Promise.all(now.routes.map(({ realPath }) => this.subject.isWritten(realPath)));
    const hasChangedContext = written.includes(true) || isBeforeInDoubt || (mayHoldCard && this.#touchesManifest(card));
    const isAffected = card.isAffected || isChanged || hasChangedContext || now.hasGap;
    return { ...card, mayHoldCard, isChanged, hasChangedContext, isAffected };
  }

  async #readVersion(card: RepositoryCard, { content, withNeighbours }: FetchedFile) {
    const frontEnd = await frontEndFor(card, content);
    const { value, gap } = await withNeighbours((repository) => ({
      reading: frontEnd.read(content, { ...card.file, repository }),
      isRemote: isCodePath(card.path) && repository.files.isRemote === true,
    }));
    const { cards, observations = [], imports = [] } = value.reading;
    const routes = await Promise.all(imports.map((path) => routeOf(this.subject, path)));
    return {
      routes,
      isRemote: value.isRemote,
      hasGap: gap !== undefined,
      mayHoldCard: cards.length + observations.length > 0 || gap !== undefined,
      isTouched: routes.some((route) => touchedOn(route, this.touched).length > 0),
    };
  }
}
