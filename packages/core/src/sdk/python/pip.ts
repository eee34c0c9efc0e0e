// The manifests of pip and setuptools, which list requirements as lines or as strings.
import { UNDECIDED, type ManifestEntry } from "../ecosystem.ts";
import { readRequirement } from "./requirements.ts";

/** `-r base.txt`, `--constraint=pins.txt` */
export const INCLUDE = /^[ \t]*(?:-[rc][ \t]*|--(?:requirement|constraint)[= \t]+)["']?([^\s"']+)/m;

/** The SDK's package, its wheel or its repository. */
export const SDK_NAMES = /(?<![\w-])a2a(?:[-_.]+sdk|-python)(?!\w|-[a-z])/i;

export const includeRequirements = (path: string): ManifestEntry => ({
  kind: "include",
  path,
  read: readRequirementsFile,
});

function readLine(line: string): ManifestEntry[] {
  const path = INCLUDE.exec(line)?.[1];
  if (path !== undefined) return [includeRequirements(path)];
  const entries = readRequirement(line.replace(/\s--.*/, ""));
  // Such as `-e git+https://…#egg=a2a-sdk`, or the path of a wheel.
  return entries.length === 0 && SDK_NAMES.test(line) ? [UNDECIDED] : entries;
}

export const linesOf = (text: string): string[] =>
  text
    .replace(/\\\r?\n/g, " ")
    .split(/[\r\n]/)
    .map((line) => line.replace(/(?:^|\s)#.*/, ""));

export const readRequirementsFile = (text: string): ManifestEntry[] => linesOf(text).flatMap(readLine);

/** Reads `install_requires = a2a-sdk<1`, and the same on a line of its own. */
export const readSetupCfg = (text: string): ManifestEntry[] =>
  linesOf(text).flatMap((line) => readRequirement(line.replace(/^[\w.-]+\s*=(?!=)/, "")));

/** Reads the `- a2a-sdk<1` of a `pip:` list. */
export const readCondaEnvironment = (text: string): ManifestEntry[] =>
  linesOf(text).flatMap((line) => readRequirement(line.replace(/^\s*-\s+|["']/g, "")));

/** The file is a program, so only a string that is a whole entry of a list counts: `["a2a-sdk<1", …]`. */
export function readSetupPy(text: string): ManifestEntry[] {
  const entries = linesOf(text)
    .join("\n")
    .matchAll(/[[,]\s*(?:"([^"\n]*)"|'([^'\n]*)')(?=\s*[,\]])/g);
  return [...entries].flatMap(([, double, single]) => readRequirement(double ?? single ?? ""));
}
