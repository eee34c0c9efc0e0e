import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { describeSdk, findProjectSdk, isManifestFor } from "../../src/sdk/project-sdk.ts";
import { filesInMemory } from "../../../../test/support/repository.js";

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
    ...["Requirements.txt", "requirement.txt", "prod.reqs.txt", "deps.in", "requirements-dev.lock"].map((path) => [
      path,
      "a2a-sdk<1",
      "0.x",
    ]),
    ["pylock.prod.toml", lock("0.3.3").replace("package", "packages"), "0.x", "0.3.3"],
    ["conda.yaml", "dependencies:\n  - pip:\n      - a2a-sdk<1\n", "0.x"],
    ["requirements.txt", "a2a-sdk>=0.3,<0.4,", "0.x"],
    ["requirements.txt", Buffer.from("\uFEFFa2a-sdk==0.3.26\r\n", "utf16le"), "0.x", "0.3.26"],
    ["requirements.txt", Buffer.from("\uFEFFa2a-sdk==0.3.26\r\n", "utf16le").swap16(), "0.x", "0.3.26"],
    ["requirements.txt", "a2a-sdk\nstrands-agents[a2a]==1.40.0", "0.x"],
    ["requirements.txt", "google-adk[a2a, eval]>=1.18,<2", "0.x"],
    ["requirements.txt", "google-adk[a2a]\na2a-sdk>=1", "1.x"],
    ["pyproject.toml", `[tool.poetry.dependencies]\ngoogle-adk = { version = "^1.18", extras = ["a2a"] }`, "0.x"],
    ["pyproject.toml", `${pyproject("a2a-sdk>=1")}[tool.uv]\noverride-dependencies = ["a2a-sdk<1"]`, "0.x"],
    ["pyproject.toml", `${pyproject("a2a-sdk")}[tool.uv]\nconstraint-dependencies = ["a2a-sdk<1"]`, "0.x"],
    ["uv.toml", `override-dependencies = ["a2a-sdk<1"]`, "0.x"],
    ["Pipfile", `[packages]\na2a-sdk = { version = "==0.3.26", extras = ["grpc"] }`, "0.x", "0.3.26"],
    ["Pipfile", `[packages]\na2a-sdk = "*"`, undefined],
    ["Pipfile.lock", JSON.stringify({ default: { "a2a-sdk": { version: "==0.3.26" } } }), "0.x", "0.3.26"],
    ["pylock.toml", lock("1.1.0").replace("package", "packages"), "1.x", "1.1.0"],
    ["setup.py", `setup(install_requires=[\n  "httpx",  # "a2a-sdk>=1",\n  'a2a-sdk<1',\n])`, "0.x"],
    ["setup.cfg", "[options]\ninstall_requires =\n    a2a-sdk==0.3.26\n", "0.x", "0.3.26"],
    ["setup.cfg", "[options]\ninstall_requires = a2a-sdk<1\n", "0.x"],
    ["environment.yml", "dependencies:\n  - pip:\n      - a2a-sdk==0.3.26\n", "0.x", "0.3.26"],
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

describe("a service below a root that requires 1.x", () => {
  const root = { "pyproject.toml": pyproject("a2a-sdk>=1"), "uv.lock": lock("1.1.0") };
  const sdkBelow = (files, path = "svc/server.py") => sdkOf({ ...root, ...files }, path);

  it.each([
    ["requirements.txt", "a2a-sdk @ git+https://git.example.com/a2a-python@v0.3.26"],
    ["requirements.txt", "-e git+https://git.example.com/sdk#egg=a2a-sdk"],
    ["requirements.txt", "git+https://git.example.com/a2a-python.git@main"],
    ["requirements.txt", "./wheels/a2a_sdk-0.3.26-py3-none-any.whl"],
    ["requirements.txt", "a2a-sdk==${SDK_VERSION}"],
    ["pyproject.toml", `${pyproject("a2a-sdk>=0.3")}[tool.uv.sources]\na2a-sdk = { path = "../sdk" }`],
    ["pyproject.toml", poetry(`{ git = "https://git.example.com/sdk" }`)],
    ["pyproject.toml", `[tool.hatch.envs.default]\ndependencies = ["a2a-sdk<1"]`],
    ["pyproject.toml", "[project\na2a-sdk"],
    ["requirements.txt", "google-adk[a2a]"],
    ["requirements.txt", "-r missing.txt"],
    ["setup.py", `setup(install_requires=["a2a-sdk" + PIN])`],
    ["Dockerfile", "RUN pip install a2a-sdk==0.3.26"],
    ["Dockerfile.prod", "RUN pip install a2a-sdk==0.3.26"],
    ["agent.Dockerfile", "RUN pip install a2a-sdk==0.3.26"],
    ["deno.json", JSON.stringify({ imports: { a2a: "npm:@a2a-js/sdk@^0.3.4" } })],
    ["package.json", packageJson("github:someone/fork")],
    ["go.mod", "require github.com/a2aproject/a2a-go v0.3.3\nreplace github.com/a2aproject/a2a-go => ../fork"],
    ["uv.lock", `${lock("0.3.26")}#${"-".repeat(2 ** 24)}`],
  ])("is not known where its %s cannot be decided (%#)", (name, text) => {
    expect(sdkBelow({ [`svc/${name}`]: text })).toBeUndefined();
  });

  it.each([
    ["requirements.txt", "# a2a-sdk==0.3.26\nhttpx"],
    ["requirements.txt", "a2a-sdk-extras==0.1"],
    ["Dockerfile", "RUN uv sync"],
  ])("follows the root where its %s holds %j", (name, text) => {
    expect(sdkBelow({ [`svc/${name}`]: text }).version).toBe("1.1.0");
  });

  it("follows its own lock file for a git address", () => {
    const files = {
      "svc/pyproject.toml": pyproject("a2a-sdk @ git+https://example.com/sdk"),
      "svc/uv.lock": lock("0.3.9"),
    };
    expect(sdkBelow(files).version).toBe("0.3.9");
  });

  it("follows a script's own header", () => {
    const script = `# /// script\r\n# dependencies = [\r\n#   "a2a-sdk==0.3.26",\r\n# ]\r\n# ///\r\nimport a2a\r\n`;
    expect(describeSdk(sdkBelow({ "server.py": script }, "server.py"))).toBe("a2a-sdk 0.3.26 (server.py)");
  });

  it("follows -r and -c, also in a circle", () => {
    const files = {
      "svc/requirements.txt": "-r ../deps/base.txt",
      "deps/base.txt": "a2a-sdk\n--constraint=pins.txt\n-r ../svc/requirements.txt",
      "deps/pins.txt": "a2a-sdk==0.3.26",
    };
    expect(describeSdk(sdkBelow(files))).toBe("a2a-sdk 0.3.26 (deps/pins.txt)");
  });

  it.each([
    ["requirements.txt", `-r "lists/base.txt"`],
    ["pyproject.toml", `[tool.setuptools.dynamic]\ndependencies = { file = ["lists/base.txt"] }`],
    ["pyproject.toml", `[tool.setuptools.dynamic.dependencies]\nfile = "lists/base.txt"`],
  ])("follows the list that its %s names (%#)", (name, text) => {
    expect(sdkBelow({ [`svc/${name}`]: text, "svc/lists/base.txt": "a2a-sdk==0.3.26" }).version).toBe("0.3.26");
  });

  it("follows a framework that it pins, and names it", () => {
    expect(describeSdk(sdkBelow({ "svc/requirements.txt": "strands-agents[a2a]==1.40.0" }))).toBe(
      "a2a-sdk <0.4 (through strands-agents in svc/requirements.txt)",
    );
  });
});

it.each([
  ...["uv.lock", "pylock.toml", "Pipfile.lock", "uv.toml", "pyproject.toml", "Pipfile", "setup.py", "setup.cfg"],
  ...["requirements.in", "requirements/base.txt", "deps/base.txt", "constraints.txt", "environment.yml", "Dockerfile"],
  ...["reqs.txt", "requirements.lock", "pylock.prod.toml", "conda.yaml", "Dockerfile.prod", "deno.jsonc"],
  ...["package.json", "package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "go.mod"],
])("a change to %s is noticed by the pre-commit hook and by the Action", (path) => {
  const hook = readFileSync(new URL("../../../../.pre-commit-hooks.yaml", import.meta.url), "utf8");
  expect(path).toMatch(new RegExp(/^ +files: (.*)/m.exec(hook)[1]));
  expect(isManifestFor(path, "src/card")).toBe(true);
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

  it("does not take a range for open where a framework or an unread lock file may close it", () => {
    expect(sdkOf({ "requirements.txt": "a2a-sdk\ngoogle-adk[a2a]" })).toBeUndefined();
    expect(sdkOf({ "pyproject.toml": open, "uv.lock": "#".repeat(2 ** 24 + 1) })).toBeUndefined();
  });

  it("holds the members of a uv workspace, and only those, to its constraints", () => {
    const root = `[tool.uv]\nconstraint-dependencies = ["a2a-sdk<1"]\nworkspace.members = ["agents/*"]`;
    const files = { "pyproject.toml": root, "agents/a/pyproject.toml": open, "tool/pyproject.toml": open };
    expect(["agents/a", "tool"].map((name) => sdkOf(files, `${name}/card.json`).generation)).toEqual([
      "0.x",
      undefined,
    ]);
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
