import { isCodePath, isManifestFor, isPythonPath } from "@agent-card-lint/core";
import { attempt } from "../attempt.ts";
import type { Changes } from "../github/changes.ts";
import { Neighbours } from "../repository/neighbours.ts";
import { routeOf, touchedOn } from "../repository/paths.ts";
import type { WorkspaceSnapshot } from "../repository/workspace-snapshot.ts";
import type { FoundCard } from "./find-cards.ts";
import { frontEndFor, type CardSources } from "./sources.ts";

/** Tells whether a file holds a card, and whether a change reaches it through its imports or its manifests. */
export class CardReader {
  readonly #withDeleted: Neighbours | undefined;

  constructor(
    private readonly subject: WorkspaceSnapshot,
    private readonly sources: CardSources,
    { files }: Changes,
    private readonly touched: ReadonlySet<string>,
  ) {
    const deleted = files.flatMap(({ path, oldPath }) => (oldPath !== undefined && oldPath !== path ? oldPath : []));
    this.#withDeleted = deleted.length > 0 ? new Neighbours(subject, deleted) : undefined;
  }

  /** Code that cannot be read counts as affected, so that linting it says why. */
  async read(card: FoundCard): Promise<FoundCard> {
    if (card.isDeclared && !isCodePath(card.path)) return card;
    const { value } = await attempt(() => this.#read(card));
    return value ?? { ...card, isAffected: card.isAffected || isCodePath(card.path) };
  }

  async #read(card: FoundCard): Promise<FoundCard> {
    const { content, withNeighbours } = await this.sources.subject(card);
    const frontEnd = await frontEndFor(card, content);
    const { value: reading, gap } = await withNeighbours(card.file, (file) => frontEnd.read(content, file));
    const mayHoldCard = reading.cards.length > 0 || Boolean(reading.observations?.length) || gap !== undefined;
    if (!isCodePath(card.path)) return { ...card, mayHoldCard };

    const before = await this.#withDeleted?.use((files) =>
      frontEnd.read(content, { ...card.file, repository: { files, path: card.realPath } }),
    );
    const imports = [...(reading.imports ?? []), ...(before?.value.imports ?? [])];
    const routes = await Promise.all(imports.map((path) => routeOf(this.subject, path)));
    const language = isPythonPath(card.path) ? "python" : "javascript";
    const isChanged = card.isChanged || routes.some((route) => touchedOn(route, this.touched).length > 0);
    const written = await Promise.all(routes.map(({ realPath }) => this.subject.isWritten(realPath)));
    const hasChangedContext =
      written.includes(true) ||
      (mayHoldCard && [...this.touched].some((path) => isManifestFor(path, card.realPath, language)));
    const isAffected = card.isAffected || isChanged || hasChangedContext || gap !== undefined;
    return { ...card, mayHoldCard, isChanged, hasChangedContext, isAffected };
  }
}
