import { describe, expect, it } from "vitest";
import { describeSdk, findProjectSdk } from "../src/sdk/project-sdk.ts";
import { filesInMemory } from "../../../test/support/repository.js";

const pyproject = (requirement) => `[project]\ndependencies = ["uvicorn", '${requirement}']\n`;
const poetry = (value) => `[tool.poetry.dependencies]\npython = "^3.12"\na2a-sdk = ${value}\n`;
const lock = (version) => `[[package]]\nname = "a2a-sdk"\nversion = "${version}"\n`;
const packageJson = (range) => JSON.stringify({ dependencies: { "@a2a-js/sdk": range } });

const sdkOf = (files, path = "agent-card.json", language = undefined) =>
  findProjectSdk({ files: filesInMemory(files), path }, language);

describe("a manifest", () => {
  it.each([
    ["pyproject.toml", pyproject("a2a-sdk[http-server]==0.3.26"), "0.x", "0.3.26"],
    ["pyproject.toml", pyproject('A2A_SDK (>=0.3, <0.4) ; python_version >= "3.10"'), "0.x"],
    ["pyproject.toml", pyproject("a2a-sdk~=0.3"), "0.x"],
    ["pyproject.toml", pyproject("a2a-sdk==0.3.*"), "0.x"],
    ["pyproject.toml", pyproject("a2a-sdk<1"), "0.x"],
    ["pyproject.toml", pyproject("a2a-sdk<=1"), undefined],
    ["pyproject.toml", pyproject("a2a-sdk>0.3.26"), undefined],
    ["pyproject.toml", pyproject("a2a-sdk"), undefined],
    ["pyproject.toml", pyproject("a2a-sdk>=1.0.0a1"), "1.x"],
    ["pyproject.toml", `[project.optional-dependencies]\na2a = ["a2a-sdk<0.4"]`, "0.x"],
    ["pyproject.toml", `[dependency-groups]\na = [{ include-group = "b" }, "a2a-sdk>=1"]`, "1.x"],
    ["pyproject.toml", `\uFEFF${pyproject("a2a-sdk<1").replaceAll("\n", "\r\n")}`, "0.x"],
    ["pyproject.toml", poetry(`"^0.3.5"`), "0.x"],
    ["pyproject.toml", poetry(`"^0.3.5"`).replace("dependencies", "dev-dependencies"), "0.x"],
    ["pyproject.toml", poetry(`"0.2.5"`), "0.x", "0.2.5"],
    ["pyproject.toml", poetry(`{ version = ">= 0.3, < 1", extras = ["grpc"] }`), "0.x"],
    ["pyproject.toml", poetry(`"~0.3 || ^1.0"`), undefined],
    ["pyproject.toml", poetry(`"*"`), undefined],
    ["requirements.txt", "# a2a-sdk>=1\r\na2a-sdk==0.3.1 \\\r\n  --hash=sha256:00\r\n", "0.x", "0.3.1"],
    ["requirements-prod.txt", "a2a-sdk>=1.1  # for streaming", "1.x"],
    ["requirements/base.txt", "a2a-sdk<1", "0.x"],
    ["package.json", packageJson("^0.3.5"), "0.x"],
    ["package.json", packageJson("1.0.0-alpha.0"), "1.x", "1.0.0-alpha.0"],
    ["package.json", packageJson(">=0.3"), undefined],
    ["package.json", packageJson("latest"), undefined],
    ["go.mod", "require (\r\n\tgithub.com/a2aproject/a2a-go v0.3.3\r\n)\r\n", "0.x", "0.3.3"],
    [
      "go.mod",
      "github.com/a2aproject/a2a-go v0.3.3 // indirect\nrequire github.com/a2aproject/a2a-go/v2 v2.0.1",
      "1.x",
      "2.0.1",
    ],
  ])("%s with %j gives %s", (path, text, generation, version = undefined) => {
    expect(sdkOf({ [path]: text })).toMatchObject({ path, generation, version });
  });

  it.each([
    ["pyproject.toml", "[project\na2a-sdk"],
    ["pyproject.toml", pyproject("a2a-sdk-extras==0.1")],
    ["pyproject.toml", pyproject("a2a-sdk @ git+https://example.com/sdk")],
    ["pyproject.toml", pyproject("a2a-sdk>=2,<1")],
    ["package.json", `{ "@a2a-js/sdk"`],
  ])("%s with %j is no evidence", (path, text) => {
    expect(sdkOf({ [path]: text })).toBeUndefined();
  });

  it.each([
    ["==0.2.15", true],
    ["<0.2.16", true],
    ["~=0.2.5", false],
    ["==0.2.16", false],
  ])("tells whether %s is before 0.2.16", (range, isBefore) => {
    expect(sdkOf({ "requirements.txt": `a2a-sdk${range}` }).isBefore("0.2.16")).toBe(isBefore);
  });
});

describe("several files", () => {
  const open = pyproject("a2a-sdk>=0.3");

  it("lets a lock file or a pin close an open range", () => {
    expect(describeSdk(sdkOf({ "a/pyproject.toml": open, "uv.lock": lock("0.3.23") }, "a/b/card.json"))).toBe(
      "a2a-sdk 0.3.23 (uv.lock)",
    );
    expect(sdkOf({ "pyproject.toml": open, "requirements.txt": "a2a-sdk==0.3.2" }).version).toBe("0.3.2");
  });

  it("finds an SDK that only the lock file names", () => {
    expect(sdkOf({ "pyproject.toml": pyproject("google-adk"), "poetry.lock": lock("0.3.9") }).version).toBe("0.3.9");
  });

  it("follows the manifest where it rules the lock file out", () => {
    expect(sdkOf({ "pyproject.toml": open, "uv.lock": lock("0.2.5") })).toMatchObject({
      generation: undefined,
      path: "pyproject.toml",
      staleLock: { path: "uv.lock", version: "0.2.5" },
    });
  });

  it("does not look above a lock file", () => {
    expect(sdkOf({ "pyproject.toml": open, "a/uv.lock": "version = 1" }, "a/card.json")).toBeUndefined();
  });

  it("gives a workspace its own copy", () => {
    const packages = {
      "node_modules/@a2a-js/sdk": { version: "1.3.0" },
      "a/node_modules/@a2a-js/sdk": { version: "0.3.14" },
    };
    const files = {
      "package-lock.json": JSON.stringify({ packages }),
      "a/package.json": packageJson("*"),
      "b/package.json": packageJson("*"),
    };
    expect(["a", "b"].map((name) => sdkOf(files, `${name}/src/card.json`).version)).toEqual(["0.3.14", "1.3.0"]);
  });

  it("takes the nearest language, or the one that is asked for", () => {
    const files = { "requirements.txt": "a2a-sdk<1", "web/package.json": packageJson("^1.3.0") };
    expect(sdkOf(files, "web/card.json").language).toBe("javascript");
    expect(sdkOf(files, "web/card.py", "python").generation).toBe("0.x");
  });

  it("reads a project's manifest once", () => {
    const files = filesInMemory({ "pyproject.toml": open });
    for (const path of ["a/card.json", "b/card.json"]) findProjectSdk({ files, path });
    expect(files.reads).toEqual(["pyproject.toml"]);
  });
});
