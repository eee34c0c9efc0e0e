import { isCodePath, JsonDocument, loadFrontEnd, recogniseCard, UserError, type CardFile } from "@agent-card-lint/core";
import { holdsNoCard, readVersion, type FileVersion } from "@agent-card-lint/core/compare";
import { attempt } from "../attempt.ts";
import type { RepositoryCard } from "./find-cards.ts";
import { frontEndFor, type CardSources, type FetchedFile } from "./sources.ts";

/** The version of a file that decides the verdict, and how to read it. */
export interface OpenCard {
  card: RepositoryCard;
  stored: FetchedFile;
  file: CardFile;
  version: FileVersion;
  warnings: string[];
}

/** How to read a file that is known to hold a card. */
export async function asCard({ path, file }: RepositoryCard): Promise<CardFile> {
  // Code stays discovered, since its other version may hold no card.
  return { ...file, isDiscovered: isCodePath(path) && file.isDiscovered, frontEnd: await loadFrontEnd(path) };
}

/** Whether a JSON file that is no card was one before the change. */
async function wasCard(card: RepositoryCard, { content }: FetchedFile, sources: CardSources): Promise<boolean> {
  const oldPath = sources.oldPathOf(card);
  if (!sources.mayDiffer(card)) return false;
  const earlier = oldPath === undefined ? undefined : await sources.earlier(oldPath);
  const { value: before } = await attempt(() => sources.baseline(card, earlier, content));
  if (before === undefined) return false;
  if (!card.isByContent) return recogniseCard(new JsonDocument(before).root) !== undefined;
  return (await frontEndFor(card, before)).read(before, card.file).cards.length > 0;
}

export async function openCard(card: RepositoryCard, sources: CardSources): Promise<OpenCard> {
  const { path, realPath, isDeclared, isChanged } = card;
  const stored = await sources.subject(card);
  const openAs = async (file: CardFile): Promise<OpenCard> => {
    const version = await stored.inRepository((repository) =>
      readVersion(realPath, stored.content, { ...file, repository }),
    );
    return { card, stored, file, version, warnings: [] };
  };
  if (isDeclared) return openAs(await asCard(card));

  const open = await openAs({ ...card.file, frontEnd: await frontEndFor(card, stored.content) });
  if (!holdsNoCard(open.version) || isCodePath(path)) return open;
  const { value: isCard, reason } = await attempt(() => wasCard(card, stored, sources));
  if (reason === undefined) return isCard ? openAs(await asCard(card)) : open;
  const doubt = `${realPath} is no agent card, and whether it was one could not be told. ${reason}`;
  if (isChanged) throw new UserError(doubt);
  return { ...open, warnings: [doubt] };
}
