// What the files of a .NET project say about the code in it.
import * as posix from "pathe";
import { foldersUpFrom } from "../../sdk/ecosystem.ts";
import { memoize } from "../../util/memoize.ts";
import type { SourceFiles } from "../analysis/modules/source-files.ts";

const GLOBAL_USING = /\bglobal\s+using\s+([\w.]+)\s*;|<Using\s+Include="([\w.]+)"/g;
const SDK_VERSION = /Include="A2A(?:\.AspNetCore)?"\s+Version(?:Override)?="[[(]?(\d+)\./;

/** By convention, a `global using` is in a file of the project's own folder, such as GlobalUsings.cs. */
const SETTINGS_FILE = /\.(?:csproj|props)$|(?:using|import|^program).*\.cs$/i;

const settingsIn = memoize(
  (files: SourceFiles) =>
    memoize((folder: string) => {
      const names = [...files.namesIn(folder)].filter((name) => SETTINGS_FILE.test(name));
      const text = names.map((name) => files.textOf(posix.join(folder, name)) ?? "").join("\n");
      const usings = Array.from(text.matchAll(GLOBAL_USING), ([, inCode, inProject = ""]) => inCode ?? inProject);
      return { usings, sdkMajor: SDK_VERSION.exec(text)?.[1] };
    }),
  new WeakMap(),
);

const settingsFor = (path: string, files: SourceFiles) =>
  foldersUpFrom(path.replace(/\/?[^/]*$/, "")).map(settingsIn(files));

/** The namespaces that every file of the project sees. */
export const globalUsingsFor = (path: string, files: SourceFiles): string[] =>
  settingsFor(path, files).flatMap(({ usings }) => usings);

/** The major version of the SDK, where the project or its Directory.Packages.props names it. */
export const sdkMajorFor = (path: string, files: SourceFiles): number | undefined =>
  settingsFor(path, files).flatMap(({ sdkMajor }) => (sdkMajor === undefined ? [] : Number(sdkMajor)))[0];
