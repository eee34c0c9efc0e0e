// Reads files before and after a change, for the CLI and the Action. A host supplies only the bytes.
import type { FileComparison } from "../compare/change.ts";
import { compareFiles } from "../compare/compare-cards.ts";
import {
  holdsNoCard,
  readVersion,
  unreadVersion,
  type FileHistory,
  type FileVersion,
} from "../compare/file-version.ts";
import { isCodePath } from "../config/content-paths.ts";
import type { CardFile } from "../contract/card-file.ts";
import type { PlaceInRepository } from "../contract/repository.ts";
import type { Settings } from "../contract/settings.ts";
import type { Source } from "../json/document.ts";
import { loadFrontEnd, loadFrontEndByContent } from "../setup/front-ends.ts";
import { UserError } from "../user-error.ts";
import { listed } from "../text/words.ts";
import { groupBy } from "../util/group-by.ts";
import { OldFindings, readEarlier } from "./old-findings.ts";

/** A file as one version of the repository has it. */
export interface StoredFile {
  content: Source;
  /** Runs `work` on the file's place in that same version. A host that fetches files may run it more than once. */
  inRepository<T>(work: (place: PlaceInRepository) => T): T | Promise<T>;
  /** Set where the host has already decided how the file is read. */
  readAs?: CardFile;
}

/** Gives nothing where there is certainly no such file, and throws a `UserError` for one that cannot be read. */
export type OpenFile = () => StoredFile | undefined | Promise<StoredFile | undefined>;

/** A file that holds a card, or may have held one. */
export interface TrackedFile {
  /** As a report names it. */
  name: string;
  file: CardFile;
  /** Whether only its content can make it a card's file. */
  isByContent: boolean;
  before: OpenFile;
  after: OpenFile;
  /** For an added file, the name that git takes it to have come from. */
  likelyOldPath?: string;
}

type ReadVersion = (name: string, content: Source, file: CardFile) => FileVersion;

/** Enough to keep an API busy, and few enough that a large repository is never in memory at once. */
const FILES_AT_ONCE = 20;

/** Whether a file serves a card that is built at run time. The rule `unchecked-card` reports that on every run. */
const isUnchecked = (version: FileVersion | undefined): boolean =>
  version?.cards.length === 0 && version.reading?.observations?.[0]?.kind === "unreadCard";

/** An unchecked card whose code is the same has no change to report. */
const isUncheckedAndSame = ({ before, after }: FileHistory): boolean =>
  isUnchecked(before) && isUnchecked(after) && before?.reading?.file.text === after?.reading?.file.text;

const WELL_KNOWN = /(?:^|\/)\.well-known\/agent(?:-card)?\.json$/;

/** A static file is served at its path, so callers lose a card that moves from the well-known one to any other. */
const leavesWellKnownPath = ({ oldPath = "", path }: FileComparison): boolean =>
  WELL_KNOWN.test(oldPath) && !WELL_KNOWN.test(path) && !isCodePath(path);

/** One version of a file. One that cannot be read says so, and never stops the others. */
export async function openVersion(
  { name, file, isByContent }: TrackedFile,
  open: OpenFile,
  read: ReadVersion = readVersion,
): Promise<FileVersion | undefined> {
  try {
    const stored = await open();
    if (!stored) return undefined;
    const { content } = stored;
    const loading = () => (isByContent ? loadFrontEndByContent(name, content) : loadFrontEnd(name));
    const readAs = stored.readAs ?? { ...file, frontEnd: await loading() };
    return await stored.inRepository((repository) => read(name, content, { ...readAs, repository }));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return unreadVersion(name, file, error.message);
  }
}

/** The cards of some files across a change. A file that moved is tracked twice, as deleted and as added. */
export class Histories {
  constructor(private readonly files: readonly TrackedFile[]) {}

  /** What changed for each card's callers. `isWanted` can leave files out. */
  async compare(
    settings: Settings,
    isWanted: (history: FileHistory) => boolean = () => true,
  ): Promise<FileComparison[]> {
    const all = await this.#read(readVersion);
    const histories = all.filter((history) => isWanted(history) && !isUncheckedAndSame(history));
    const comparisons = compareFiles(histories, settings);
    const vacated = new Set(comparisons.filter(leavesWellKnownPath).map(({ oldPath }) => oldPath));
    if (vacated.size === 0) return comparisons;
    // Compared apart, such a card counts as removed and its copy as added.
    const isVacated = ({ before }: FileHistory) => vacated.has(before?.path);
    const groups = [histories.filter(isVacated), histories.filter((history) => !isVacated(history))];
    return groups.flatMap((group) => compareFiles(group, settings));
  }

  /** The findings that the cards had before, and warnings that name the files where they are not known. */
  async oldFindings(settings: Settings): Promise<{ oldFindings: OldFindings; warnings: string[] }> {
    const histories = await this.#read((name, content, file) => readEarlier(name, content, file, settings));
    const unread = histories.flatMap(({ before, after }) =>
      after && !isUnchecked(after) && before?.unreadable !== undefined
        ? { path: after.path, reason: before.unreadable }
        : [],
    );
    const warnings = [...groupBy(unread, ({ reason }) => reason)].map(([reason, files]) => {
      const subject = files.length > 1 ? "Each old card" : "The old card";
      return `Every finding in ${listed(files.map(({ path }) => path))} counts as new. ${subject} ${reason}.`;
    });
    return { oldFindings: new OldFindings(histories), warnings };
  }

  async #read(readBefore: ReadVersion): Promise<FileHistory[]> {
    const historyOf = async (file: TrackedFile): Promise<FileHistory> => ({
      before: await openVersion(file, file.before, readBefore),
      after: await openVersion(file, file.after),
      likelyOldPath: file.likelyOldPath,
    });
    const histories: FileHistory[] = [];
    for (let start = 0; start < this.files.length; start += FILES_AT_ONCE) {
      const batch = await Promise.all(this.files.slice(start, start + FILES_AT_ONCE).map(historyOf));
      histories.push(...batch.filter(({ before, after }) => !holdsNoCard(before) || !holdsNoCard(after)));
    }
    return histories;
  }
}
