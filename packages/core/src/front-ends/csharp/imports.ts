import { packageImports } from "../class-based/imports.ts";
import { globalUsingsFor } from "./project.ts";

const NAMESPACE = /(?:^|[;{}])[ \t]*namespace\s+([\w.]+)\s*(?=[;{/])/gm;

/** A later name counts by itself and inside the first, since namespaces may be nested. */
function namespacesOf(text: string): string[] {
  const [first = "", ...others] = Array.from(text.matchAll(NAMESPACE), ([, name = ""]) => name);
  return [first, ...others.flatMap((name) => [name, `${first}.${name}`])];
}

export const csharpImports = packageImports({
  extension: "cs",
  packagesOf: namespacesOf,
  // Every file imports the unnamed namespace.
  impliedBy: (specifier, importer, files) => (specifier === "" ? globalUsingsFor(importer, files) : []),
});
