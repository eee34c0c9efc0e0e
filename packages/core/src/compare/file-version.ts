import type { CardFile } from "../contract/card-file.ts";
import type { CardSource, FileReading } from "../contract/front-end.ts";
import { modelOf } from "../engine/model-of.ts";
import { jsonFrontEnd } from "../front-ends/json.ts";
import { isCodePath } from "../config/content-paths.ts";
import type { Source } from "../json/document.ts";
import { positionsIn } from "../json/range.ts";
import { readPastTrailingCommas } from "../edit/trailing-commas.ts";
import type { Card } from "../model/card.ts";
import { mayHoldCard } from "../front-ends/may-hold-card.ts";
import { describeUnreadable } from "./unreadable.ts";

/** One card, as one version of its file has it. */
export interface CardVersion {
  source: CardSource;
  card: Card;
}

/** One file, before or after a change. */
export interface FileVersion {
  /** As a report names it. */
  path: string;
  file: CardFile;
  /** None if the host could not get the file. */
  reading?: FileReading;
  cards: CardVersion[];
  /** The repository's paths of the other files that the cards were read from. */
  imports: readonly string[];
  /** Why its cards are not known, as the end of a sentence that starts with "The card". */
  unreadable?: string;
  /** Set for code that speaks of a card and writes none out, as in `AgentCard(**load())`. */
  mayBuildCard?: boolean;
}

/** A file before and after a change. It lacks one version if it was added or deleted. */
export interface FileHistory {
  before?: FileVersion;
  after?: FileVersion;
  /** For an added file, the path that git takes it to have come from. */
  likelyOldPath?: string;
}

/** A version that the host could not get. `reason` is a sentence. */
export const unreadVersion = (path: string, file: CardFile, reason: string): FileVersion => ({
  path,
  file,
  cards: [],
  imports: [],
  unreadable: `could not be read. ${reason.replace(/\.$/, "")}`,
});

/** Whether a file is absent or known to hold no card, as with another protocol's `agent.json`. */
export const holdsNoCard = (version: FileVersion | undefined): boolean =>
  !version || (version.cards.length === 0 && version.unreadable === undefined);

function read(content: Source, file: CardFile): FileReading {
  const frontEnd = file.frontEnd ?? jsonFrontEnd;
  const reading = frontEnd.read(content, file);
  const isBrokenJson = reading.cards.some(({ document, unknowns }) => !unknowns && !document.root);
  const repaired = isBrokenJson ? readPastTrailingCommas(content, " ") : undefined;
  return repaired?.root ? frontEnd.read(repaired.text, file) : reading;
}

function describeProblem({ observations: [first] = [], cards, file }: FileReading): string | undefined {
  if (!first || cards.length > 0) return undefined;
  if (first.kind === "noCardInCode" || first.kind === "unreadCard") return "is not written out in its file";
  if (first.kind !== "syntax") return "is in a file that is larger than 1 MiB or not UTF-8";
  return `is in a file with a syntax error at line ${positionsIn(file.text)(first.place.range).line}`;
}

/** Reads the cards of one version. `file` has the front end for this content, and this version's repository. */
export function readVersion(path: string, content: Source, file: CardFile): FileVersion {
  const reading = read(content, file);
  const version: FileVersion = { path, file, reading, cards: [], imports: reading.imports ?? [] };
  for (const source of reading.cards) {
    const card = modelOf(source, undefined);
    if (!card) return { ...version, cards: [], unreadable: describeUnreadable(source.document) };
    version.cards.push({ source, card });
  }
  const mayBuildCard = reading.cards.length === 0 && isCodePath(path) && mayHoldCard(path, content);
  return { ...version, unreadable: describeProblem(reading), mayBuildCard };
}
