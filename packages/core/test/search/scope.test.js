import { expect, it } from "vitest";
import { foldersOf } from "../../src/node/paths.ts";
import { SearchScope } from "../../src/search/scope.ts";

function matchOf(path, { beside = [], config = {}, folder = "" } = {}) {
  const folders = foldersOf([path, ...beside]);
  const files = { list: (name) => [...(folders.get(name) ?? [])] };
  return new SearchScope(config, { files, folder, toProjectPath: (same) => same }).matchOf(path);
}

it.each([
  ["agent-card.json", {}, "name"],
  ["server.py", {}, "content"],
  ["server.py", { search: "names" }, undefined],
  ["server.py", { files: ["card.json"] }, undefined],
  ["server.py", { files: ["card.json"], search: "content" }, "content"],
  ["samples/server.py", { exclude: ["samples"] }, undefined],
  ["tests/server.py", {}, undefined],
  ["src/app.e2e-spec.ts", {}, undefined],
  ["src/agent-spec.ts", {}, "content"],
  [".serverless/build/handler.js", {}, undefined],
  ["README.md", {}, undefined],
])("takes %s under %j by %s", (path, config, match) => {
  expect(matchOf(path, { config })).toBe(match);
});

it.each([
  ["dist/server.js", "package.json"],
  ["apps/web/build/static/card.json", "apps/web/package.json"],
  ["build/lib/tides/server.py", "pyproject.toml"],
  ["service/target/classes/card.json", "service/pom.xml"],
  ["Tides/bin/Debug/card.json", "Tides/Tides.csproj"],
])("leaves out %s beside %s, and only there", (path, manifest) => {
  expect(matchOf(path, { beside: [manifest] })).toBeUndefined();
  expect(matchOf(path)).toBe("content");
});

it.each([
  "agents/coverage/card.py",
  "coverage/card.py",
  "build/card.py",
  "build/card.ts",
  "target/card.js",
  "app/api/build/route.js",
  "src/out/card.js",
])("takes %s for source", (path) => {
  expect(matchOf(path, { beside: ["package.json", "pyproject.toml", "agents/pyproject.toml"] })).toBe("content");
});

it("searches a folder that is named, whatever its name, and nothing outside it", () => {
  expect(matchOf("dist/server.js", { beside: ["package.json"], folder: "dist" })).toBe("content");
  expect(matchOf("tests/server.py", { folder: "tests" })).toBe("content");
  expect(matchOf("distant/server.js", { folder: "dist" })).toBeUndefined();
});
