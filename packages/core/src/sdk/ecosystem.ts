import type { CodeLanguage } from "../contract/code-languages.ts";
import type { VersionRange } from "./ranges.ts";

/** What one entry of a manifest or lock file says of the SDK's version. */
export type ManifestEntry =
  /** `via` is the framework that brings this range, where the file does not name the SDK itself. */
  | { kind: "range"; range: VersionRange; via?: string }
  /** Something unseen picks the version within the stated ranges, such as an unpinned framework or a pnpm catalog. */
  | { kind: "indirect" }
  /** The SDK comes from elsewhere, such as a git address, so no stated range tells its version. */
  | { kind: "undecided" }
  /** The entries of another file count too. The path starts at this file's folder. */
  | { kind: "include"; path: string; read: ManifestReader };

export const INDIRECT: ManifestEntry = { kind: "indirect" };
export const UNDECIDED: ManifestEntry = { kind: "undecided" };

/** A range that could not be read leaves the version undecided. */
export const entryFor = (range: VersionRange | undefined): ManifestEntry =>
  range ? { kind: "range", range } : UNDECIDED;

/** `folderBelow` leads from the file's folder to the card's project. A reader may throw on a malformed file. */
export type ManifestReader = (text: string, folderBelow: string) => ManifestEntry[];

/** One kind of manifest or lock file. */
export interface ManifestFormat {
  fileName: RegExp;
  isLock: boolean;
  read: ManifestReader;
  /** Set where a workspace's lock file, in a folder above, may decide what the manifest installs. */
  mayBeInWorkspace?: true;
  /** What a workspace's root imposes on a member that has a manifest of its own. */
  readForMember?: ManifestReader;
}

/** Where the projects of one language name the official SDK. */
export interface Ecosystem {
  language: CodeLanguage;
  packageName: string;
  /** The SDK's name. A manifest that holds it where no reader finds an entry leaves the version undecided. */
  mention: RegExp;
  /** What else makes a file worth parsing. */
  indirectMention?: RegExp;
  /** Reads what a program file says of its own dependencies. */
  script?: Pick<ManifestFormat, "fileName" | "read">;
  /** The most trusted first. */
  formats: ManifestFormat[];
}

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/** The values at a path of keys in parsed TOML or JSON, where `*` is every member or element. */
export function valuesAt(value: unknown, ...[key, ...rest]: string[]): unknown[] {
  if (key === undefined) return value === undefined ? [] : [value];
  if (!isRecord(value)) return [];
  return (key === "*" ? Object.values(value) : [value[key]]).flatMap((child) => valuesAt(child, ...rest));
}

export const textsAt = (value: unknown, ...path: string[]): string[] =>
  valuesAt(value, ...path).filter((each) => typeof each === "string");

export const entriesOf = (value: unknown): [string, unknown][] => (isRecord(value) ? Object.entries(value) : []);

/** A folder and those above it, nearest first: `["a/b", "a", ""]`. */
export function foldersUpFrom(folder: string): string[] {
  const names = folder === "" ? [] : folder.split("/");
  return [...names.map((_, index) => names.slice(0, names.length - index).join("/")), ""];
}
