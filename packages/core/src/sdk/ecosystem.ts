import type { VersionRange } from "./ranges.ts";

export type SdkLanguage = "python" | "javascript" | "go";

/** One kind of manifest or lock file. A reader may throw: a file that it cannot read is no evidence. */
export interface ManifestFormat {
  fileName: RegExp;
  isLock: boolean;
  /** What the file says of the SDK. `folderBelow` leads from the file's folder to the card's. */
  read(text: string, folderBelow: string): VersionRange[];
}

/** Where the projects of one language name the official SDK. */
export interface Ecosystem {
  language: SdkLanguage;
  packageName: string;
  /** A file that does not match this is not parsed. */
  mention: RegExp;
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
