import * as posix from "pathe";
import { packageImports } from "../class-based/imports.ts";
import { SDK_PACKAGE } from "./sdk.ts";

const packageOf = (text: string): string => /(?:^|\*\/)[ \t]*package\s+([\w.]+)\s*;/m.exec(text)?.[1] ?? "";

export const javaImports = packageImports({
  extension: "java",
  packagesOf: (text) => [packageOf(text)],
  isInstalled: (specifier) => SDK_PACKAGE.test(specifier) || specifier.startsWith("java."),
  // Folders mirror packages.
  folderOf(specifier, importer, files) {
    const up = packageOf(files.textOf(importer) ?? "").replace(/\w+\.?/g, "../");
    return posix.join(importer, "..", up, ...specifier.split("."));
  },
});
