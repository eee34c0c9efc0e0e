// Build output is told by where it lies: `dist/` beside a package.json is output, and `app/api/build/` is a route.
import type { RepositoryFiles } from "../contract/repository.ts";

interface BuildTool {
  /** The name of the file that configures it. */
  manifest: RegExp;
  /** The paths that it writes, from that file's folder. */
  output: RegExp;
}

const BUILD_TOOLS: BuildTool[] = [
  { manifest: /^(?:package|tsconfig|deno)\.json$/, output: /^(?:dist|build|out|coverage)\/.*\.(?:[cm]?js|json)$/s },
  { manifest: /^(?:pyproject\.toml|setup\.(?:py|cfg))$/, output: /^(?:dist|build\/(?:lib|bdist)(?:\.[^/]*)?)\// },
  { manifest: /^(?:pom\.xml|Cargo\.toml)$/, output: /^target\// },
  { manifest: /^build\.gradle(?:\.kts)?$/, output: /^(?:build|out)\// },
  { manifest: /\.csproj$/, output: /^(?:bin|obj)\// },
  { manifest: /^go\.mod$/, output: /^vendor\// },
];

/** Whether a build wrote the file. Only the folders from `start` down count: whoever names `dist` wants it searched. */
export function isBuildOutput(path: string, files: Pick<RepositoryFiles, "list">, start = ""): boolean {
  const names = path.split("/");
  for (let depth = start === "" ? 0 : start.split("/").length; depth < names.length - 1; depth++) {
    const inner = names.slice(depth).join("/");
    const hasManifest = ({ manifest }: BuildTool) =>
      files.list(names.slice(0, depth).join("/")).some((name) => manifest.test(name));
    if (BUILD_TOOLS.some((tool) => tool.output.test(inner) && hasManifest(tool))) return true;
  }
  return false;
}
