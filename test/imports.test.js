import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";

const PACKAGES = fileURLToPath(new URL("../packages", import.meta.url));

const SOURCES = readdirSync(PACKAGES)
  .map((name) => join(PACKAGES, name, "src"))
  .filter(existsSync)
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, path)))
  .filter((path) => path.endsWith(".ts"));

/** Type imports and dynamic imports count too. */
const importsOf = (file) =>
  ts
    .preProcessFile(readFileSync(file, "utf8"))
    .importedFiles.filter(({ fileName }) => /^\..*\.ts$/.test(fileName))
    .map(({ fileName }) => join(dirname(file), fileName));

test("no files import each other in a circle", () => {
  const visited = new Set();
  function circlesFrom(file, trail) {
    if (trail.includes(file)) return [[...trail.slice(trail.indexOf(file)), file]];
    if (visited.has(file)) return [];
    visited.add(file);
    return importsOf(file).flatMap((next) => circlesFrom(next, [...trail, file]));
  }
  expect(SOURCES).not.toEqual([]);
  expect(SOURCES.flatMap((file) => circlesFrom(file, []))).toEqual([]);
});
