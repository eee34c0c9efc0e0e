// The `#imports` of a package, and the packages of a workspace.
import * as posix from "pathe";
import { groupBy } from "../../../util/group-by.ts";
import { lazily } from "../../../util/lazily.ts";
import { memoize } from "../../../util/memoize.ts";
import type { SourceFiles } from "../../analysis/modules/source-files.ts";
import { asConfig, mappedPaths, readConfig, stringsIn, type JsonConfig } from "./config-files.ts";

const MANIFEST = "package.json";
const LINKED = /^(?:workspace|file|link|portal):/;
/** `@org/agent` and `/card` of `@org/agent/card`. */
const PACKAGE_AND_PATH = /^((?:@[^/]+\/)?[^/]+)(.*)$/;

interface WorkspacePackage {
  folder: string;
  manifest: JsonConfig;
}

/** A manifest names what the build makes. `dist/esm/card.js` and `dist/card.d.ts` come from `src/card.ts`. */
function withSources(paths: string[], folder: string): string[] {
  const sources = paths.flatMap((path) => {
    const [, built] =
      /^(?:dist|lib|build|out)\/(?:(?:esm|cjs|types|src)\/)?(.*?)(?:\.d)?(?:\.[cm]?[jt]s)?$/.exec(
        posix.relative(`/${folder}`, `/${path}`),
      ) ?? [];
    return built === undefined ? [] : [posix.join(folder, "src", built), posix.join(folder, built)];
  });
  return [...sources, ...paths];
}

function pathsIn({ folder, manifest }: WorkspacePackage, subpath: string): string[] {
  const { exports, source, module, main } = manifest;
  const hasSubpaths = Object.keys(asConfig(exports)).some((key) => key.startsWith("."));
  const entries = { ".": stringsIn([exports ?? null, source ?? null, module ?? null, main ?? null]) };
  const stated = mappedPaths(`.${subpath}`, hasSubpaths ? exports : entries, folder);
  return withSources([...stated, posix.join(folder, "src", subpath), posix.join(folder, `.${subpath}`)], folder);
}

const sharedDepth = (a: string, b: string): number => {
  const names = b.split("/");
  return [...a.split("/"), undefined].findIndex((name, index) => name === undefined || name !== names[index]);
};

/** Gives the paths that a bare specifier may stand for in a folder. */
export function packageFinder(files: SourceFiles): (specifier: string, folder: string) => string[] {
  /** The nearest comes first. */
  const packagesAround = memoize((folder: string): WorkspacePackage[] => {
    const [path, parent] = [posix.join(folder, MANIFEST), posix.dirname(folder)];
    const own = files.has(path) ? [{ folder, manifest: readConfig(files, path) }] : [];
    return folder === parent ? own : [...own, ...packagesAround(parent)];
  });
  const packagesByName = lazily(() => {
    const manifests = files.withExtension(["json"])?.filter((path) => posix.basename(path) === MANIFEST) ?? [];
    return groupBy(
      manifests.flatMap((path) => packagesAround(posix.dirname(path)).slice(0, 1)),
      ({ manifest }) => manifest.name,
    );
  });
  // Elsewhere, a package of the repository only shares its name with the installed one.
  const links = ({ folder, manifest }: WorkspacePackage, name: string) =>
    manifest.workspaces !== undefined ||
    files.has(posix.join(folder, "pnpm-workspace.yaml")) ||
    [manifest.dependencies, manifest.devDependencies].some((list) =>
      stringsIn(asConfig(list)[name]).some((range) => LINKED.test(range)),
    );

  return (specifier, folder) => {
    const around = packagesAround(folder);
    const [own] = around;
    if (specifier.startsWith("#"))
      return own ? withSources(mappedPaths(specifier, own.manifest.imports, own.folder), own.folder) : [];
    const [, name = "", subpath = ""] = PACKAGE_AND_PATH.exec(specifier) ?? [];
    if (own?.manifest.name === name && own.manifest.exports) return pathsIn(own, subpath);
    const namesakes = around.some((each) => links(each, name)) ? (packagesByName().get(name) ?? []) : [];
    const [nearest] = namesakes.toSorted((a, b) => sharedDepth(b.folder, folder) - sharedDepth(a.folder, folder));
    return nearest ? pathsIn(nearest, subpath) : [];
  };
}
