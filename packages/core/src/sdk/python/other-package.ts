import { entryFor, textsAt, type Ecosystem, type ManifestEntry } from "../ecosystem.ts";
import { loadToml } from "../libraries.cjs";
import { exactly } from "../ranges.ts";
import { linesOf } from "./pip.ts";
import { dependencyOf, normalName } from "./requirements.ts";
import { lockedVersionsIn } from "./toml.ts";

/** Where most projects name a package other than the SDK, for the few facts that depend on its release. */
export function pythonPackage(name: string): Ecosystem {
  const entriesIn = (requirements: string[]): ManifestEntry[] =>
    requirements
      .map(dependencyOf)
      .flatMap((dependency) => (normalName(dependency.name) === name ? entryFor(dependency.readRange()) : []));
  return {
    language: "python",
    packageName: name,
    mention: new RegExp(`${name.replaceAll("-", "[-_.]+")}(?![\\w-])`, "i"),
    formats: [
      {
        fileName: /^(?:(?:uv|poetry|pdm)\.lock|pylock\.toml)$/,
        isLock: true,
        read: (text) => lockedVersionsIn(text, name).map((version) => entryFor(exactly(version))),
      },
      {
        fileName: /^pyproject\.toml$/,
        isLock: false,
        mayBeInWorkspace: true,
        read: (text) => entriesIn(textsAt(loadToml().parse(text), "project", "dependencies", "*")),
      },
      { fileName: /^requirements\.(?:txt|in)$/, isLock: false, read: (text) => entriesIn(linesOf(text)) },
    ],
  };
}
