// The rules that hold a card against its server's code. `remote/test/wiring-oracle.test.js` holds them to real servers.
import { describe, expect, it } from "vitest";
import { analysesOf, findingsOf } from "../../front-ends/analysis/support.js";

const RULES = ["url-matches-code", "claims-match-code", "well-known-path"];
const found = (files) => findingsOf(files).filter(({ rule }) => RULES.includes(rule));
const kindsOf = (files) => found(files).map(({ kind }) => kind);

const IMPORTS = `import argparse, os, click, typer, uvicorn
from a2a import types
from a2a.server import apps, routes
from a2a.server.request_handlers import DefaultRequestHandler
from fastapi import FastAPI
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict
from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Mount, Route
import plugins
`;
const cardWith = (endpoint, capabilities = "") =>
  `types.AgentCard(name="Tides", description="Lists tides.", ${endpoint}, version="1.0.0", capabilities=types.AgentCapabilities(${capabilities}), default_input_modes=["text/plain"], default_output_modes=["text/plain"], skills=plugins.skills())`;

/** A project on SDK 0.3, in which `serve(host, port)` starts the agent. */
const started = (main, more) => ({
  "requirements.txt": "a2a-sdk==0.3.26",
  "server.py": `${IMPORTS}
def serve(host, port):
    card = ${cardWith('url=f"http://{host}:{port}/"')}
    server = apps.A2AStarletteApplication(card, DefaultRequestHandler(plugins.executor, plugins.store))
    uvicorn.run(server.build(), host=host, port=port)
${main}`,
  ...more,
});
const withClick = (host) =>
  `@click.command()\n@click.option("--host", default="${host}")\ndef main(host):\n    serve(host, 9999)\n`;
const fromEnvironment = `serve(os.getenv("HOST", "localhost"), 9999)`;

describe("one host to listen on and to publish", () => {
  describe.each([
    ["an environment variable", (host) => `serve(os.environ.get("HOST", "${host}"), 9999)`],
    ["a chain of defaults", (host) => `serve(os.getenv("A2A_HOST") or os.getenv("HOST", "${host}"), 9999)`],
    ["keywords, trimmed", (host) => `serve(os.getenv(key="HOST", default="${host}").strip(), 9999)`],
    ["decouple", (host) => `from decouple import config\nserve(config("HOST", default="${host}"), 9999)`],
    ["click", withClick],
    [
      "argparse's known flags",
      (host) =>
        `parser = argparse.ArgumentParser()\nparser.add_argument("--host", default="${host}")\nargs, _ = parser.parse_known_args()\nserve(args.host, 1)`,
    ],
    [
      "argparse",
      (host) =>
        `parser = argparse.ArgumentParser()\nparser.add_argument("-H", "--host", default="${host}")\nserve(parser.parse_args().host, 1)`,
    ],
    ["typer", (host) => `def main(host: str = typer.Option("${host}")):\n    serve(host, 1)\ntyper.run(main)`],
    ["typer's plain default", (host) => `def main(host: str = "${host}"):\n    serve(host, 1)\ntyper.run(main)`],
    ["a settings class", (host) => `class Config(BaseSettings):\n    host: str = "${host}"\nserve(Config().host, 1)`],
    [
      "a declared field",
      (host) => `class Config(BaseSettings):\n    host: str = Field(default="${host}")\nserve(Config().host, 1)`,
    ],
  ])("from %s", (_, main) => {
    it.each(["0.0.0.0", "::"])("is reported where its default is %s", (host) => {
      expect(kindsOf(started(main(host)))).toEqual(["default"]);
    });
    it("is a local demo where its default is loopback", () => expect(kindsOf(started(main("127.0.0.1")))).toEqual([]));
  });

  it("names the setting and the line of its default", () => {
    expect(found(started(withClick("0.0.0.0")))[0].message).toContain(`--host is "0.0.0.0" by default (server.py:18)`);
  });

  it("is not reported where the listener has a setting of its own", () => {
    const files = started(`serve(os.getenv("PUBLIC_HOST", "0.0.0.0"), 1)`);
    expect(
      kindsOf({ ...files, "server.py": files["server.py"].replace("host=host", `host=os.getenv("HOST")`) }),
    ).toEqual([]);
  });

  const prefixed = `class Config(BaseSettings):\n    model_config = SettingsConfigDict(env_prefix="A2A_")\n    host: str = "localhost"\nserve(Config().host, 1)`;
  const aliased = `class Config(BaseSettings):\n    host: str = Field("localhost", validation_alias=AliasChoices("A", "bind"))\nserve(Config().host, 1)`;
  const annotated = `def main(host: Annotated[str, typer.Option("--listen", envvar="BIND")] = "localhost"):\n    serve(host, 1)\ntyper.run(main)`;
  it.each([
    [true, aliased, "ENV BIND=0.0.0.0"],
    [false, aliased, "ENV HOST=0.0.0.0"],
    [true, annotated, "ENV BIND=0.0.0.0"],
    [true, annotated, "CMD python server.py --listen 0.0.0.0"],
    [true, fromEnvironment, "ARG BIND=0.0.0.0\nENV HOST=${BIND}"],
    [false, fromEnvironment, "ARG HOST=0.0.0.0"],
    [true, fromEnvironment, "CMD HOST=0.0.0.0 python server.py"],
    [true, fromEnvironment, `ENV A=1 \\\r\n  HOST="0.0.0.0"`],
    [true, fromEnvironment, "ENV HOST 0.0.0.0"],
    [true, fromEnvironment, "ENV HOST=0.0.0.0\nFROM base"],
    [false, fromEnvironment, "ENV HOST=0.0.0.0\nFROM python"],
    [false, fromEnvironment, "# ENV HOST=0.0.0.0\nENV HOSTNAME=0.0.0.0"],
    [true, prefixed, "ENV A2A_HOST=0.0.0.0"],
    [false, prefixed, "ENV HOST=0.0.0.0"],
    [true, withClick("localhost"), `ENTRYPOINT ["python", "server.py"]\nCMD ["--host=0.0.0.0"]`],
    [true, withClick("localhost"), "CMD python -m server --host ::"],
    [true, withClick("localhost"), "ENV BIND=0.0.0.0\nCMD python server.py --host $BIND"],
    [true, withClick("localhost"), "CMD python server.py --host ${BIND:-0.0.0.0}"],
    [false, withClick("localhost"), "CMD python other.py --host 0.0.0.0"],
    [false, withClick("localhost"), "CMD uvicorn server:app --host 0.0.0.0"],
  ])("by a container: %s, case %#", (isReported, main, lines) => {
    expect(kindsOf(started(main, { Containerfile: `FROM python AS base\n${lines}\n` }))).toEqual(
      isReported ? ["container"] : [],
    );
  });

  it("follows a command through the project's scripts, from a folder for Docker", () => {
    const files = (module) =>
      started(withClick("localhost"), {
        "docker/Dockerfile": `FROM python\nCMD ["uv", "run", "tides", "--host", "0.0.0.0"]`,
        "pyproject.toml": `[project.scripts]\ntides = "${module}:main"`,
      });
    expect([kindsOf(files("server")), kindsOf(files("other"))]).toEqual([["container"], []]);
  });

  it("passes over the image of another service", () => {
    const images = {
      "Dockerfile.agent": "FROM python\nCMD python server.py",
      "Dockerfile.web": "FROM node\nENV HOST=0.0.0.0\nCMD npm start",
    };
    expect(kindsOf(started(fromEnvironment, images))).toEqual([]);
  });

  const unstarted = (more) => {
    const card = cardWith(`url=f"http://{os.getenv('HOST', 'localhost')}:1/"`);
    const app = `apps.A2AStarletteApplication(${card}, plugins.handler).build()`;
    return { "agent/app.py": `${IMPORTS}def create():\n    return ${app}\napp = create()`, ...more };
  };
  const running = (name) => ({
    "run.py": `import os, uvicorn\nuvicorn.run("${name}", host=os.getenv("HOST"), port=1)`,
    Dockerfile: "FROM python\nENV HOST=0.0.0.0",
  });
  const commanding = (host) => ({
    Dockerfile: `FROM python\nENV HOST=0.0.0.0\nCMD uvicorn agent.app:app --host ${host}`,
  });
  it.each([
    ["another file names the app", running("agent.app:app"), ["container"]],
    ["another file names its factory", running("agent.app:create"), ["container"]],
    ["another file names another app", running("web.app:app"), []],
    ["the container's command listens on the variable", commanding("$HOST"), ["container"]],
    ["that command listens on another", commanding("$BIND"), []],
  ])("where %s", (_, more, kinds) => expect(kindsOf(unstarted(more))).toEqual(kinds));

  it("rests on the Dockerfile of its own project, and on no other", () => {
    const files = started(fromEnvironment, { Dockerfile: "FROM python\nENV HOST=0.0.0.0\n" });
    expect(analysesOf(files)["server.py"].listImports()).toContain("Dockerfile");
    const nested = {
      Dockerfile: files.Dockerfile,
      "a/server.py": files["server.py"],
      "a/requirements.txt": files["requirements.txt"],
    };
    expect(kindsOf(nested)).toEqual([]);
  });
});

const RPC = `routes.create_jsonrpc_routes(handler, "/")`;
const CARD = "routes.create_agent_card_routes(card)";

/** A project on SDK 1.x. */
function wired({
  url = "http://localhost:9999/",
  binding = "JSONRPC",
  version = "1.0",
  claims,
  options = "",
  app,
  run,
  more,
}) {
  const endpoint = `supported_interfaces=[types.AgentInterface(url="${url}", protocol_binding="${binding}", protocol_version="${version}")]`;
  const server = `${IMPORTS}
card = ${cardWith(endpoint, claims)}
handler = DefaultRequestHandler(plugins.executor, plugins.store, card${options})
${app ?? `app = Starlette(routes=${CARD} + ${RPC})`}
${run ?? "uvicorn.run(app, port=9999)"}
`;
  return { "requirements.txt": "a2a-sdk==1.1.0", "server.py": server, ...more };
}
const grown = (line) => `app = FastAPI()\napp.routes.extend(${CARD})\napp.router.routes.extend(${RPC})\n${line}`;
const mounted = `app = Starlette(routes=[*${CARD}, Mount("/a2a", routes=${RPC})])`;
const A2A = "http://localhost:9999/a2a";

it.each([
  ["an honest server", {}, []],
  ["another port", { run: "uvicorn.run(app)" }, ["otherPort"]],
  ["another port, with the app named by a string", { run: `uvicorn.run("server:app", port=1)` }, ["otherPort"]],
  ["a port from the environment", { run: `uvicorn.run(app, port=int(os.getenv("PORT", "1")))` }, []],
  [
    "a port that a container publishes",
    { run: "uvicorn.run(app)", more: { "compose.yaml": "ports: [9999:8000]" } },
    [],
  ],
  ["a second listener on the card's port", { run: "uvicorn.run(app)\nuvicorn.run(plugins.proxy, port=9999)" }, []],
  ["an app that serves only the card", { app: `app = Starlette(routes=${CARD})`, run: "uvicorn.run(app)" }, []],
  ["no port, which is 80", { url: "http://localhost/" }, ["otherPort"]],
  [
    "another port on the listener's written host",
    { url: "http://10.0.0.5:9999/", run: `uvicorn.run(app, host="10.0.0.5")` },
    ["otherPort"],
  ],
  [
    "the SDK's constant for the path",
    {
      url: A2A,
      app: `from a2a.utils.constants import DEFAULT_RPC_URL\napp = Starlette(routes=routes.create_jsonrpc_routes(handler, DEFAULT_RPC_URL))`,
    },
    ["otherPath"],
  ],
  ["a socket in place of a port", { run: `uvicorn.run(app, uds="/run/tides.sock")` }, []],
  ["any free port", { run: "uvicorn.run(app, port=0)" }, []],
  ["a port that is assigned later", { run: "config = uvicorn.Config(app)\nconfig.port = 9999" }, []],
  ["a public host", { url: "http://tides.example.com:1/a2a" }, []],
  ["another path", { url: A2A }, ["otherPath"]],
  [
    "another path, beside harmless code",
    { url: A2A, app: grown(`app.add_middleware(CORSMiddleware)\napp.add_route("/health", plugins.health)`) },
    ["otherPath"],
  ],
  ["a mount", { url: `${A2A}/`, app: mounted }, []],
  ["a mount without its slash, which redirects", { url: A2A, app: mounted }, ["otherPath"]],
  ["a route of the project's own", { url: A2A, app: grown(`app.add_route("/a2a", plugins.relay)`) }, []],
  ["a route with a pattern", { url: A2A, app: grown(`app.add_route("/{name}", plugins.relay)`) }, []],
  ["unseen middleware", { url: A2A, app: grown("app.add_middleware(plugins.Rewrite)") }, []],
  ["unseen code that gets the app", { url: A2A, app: grown("plugins.install(app)") }, []],
  ["unseen routes", { binding: "HTTP+JSON", app: grown("app.routes.extend(plugins.routes())") }, []],
  ["an app that is mounted in itself", { url: A2A, app: grown(`app.mount("/again", app)`) }, []],
  ["a binding with no routes", { binding: "HTTP+JSON" }, ["noRoutes"]],
  ["unseen code that gets the handler", { binding: "GRPC", app: grown("plugins.serve_grpc(handler)") }, []],
  ["0.3 without its layer", { version: "0.3" }, ["noCompat"]],
  [
    "0.3 behind a flag",
    {
      version: "0.3",
      app: `app = Starlette(routes=routes.create_jsonrpc_routes(handler, "/", enable_v0_3_compat=plugins.OLD))`,
    },
    [],
  ],
  [
    "push with no store",
    { claims: "push_notifications=True", options: ", push_config_store=None" },
    ["pushNotifications"],
  ],
  [
    "push with no store, in a handler that is closed",
    { claims: "push_notifications=True", run: "handler.aclose()" },
    ["pushNotifications"],
  ],
  ["push with a store", { claims: "push_notifications=True", options: ", None, plugins.push" }, []],
  ["push with unknown options", { claims: "push_notifications=True", options: ", **plugins.options" }, []],
  ["no extended card", { claims: "extended_agent_card=True" }, ["extendedAgentCard"]],
  ["an extended card", { claims: "extended_agent_card=True", options: ", extended_agent_card=plugins.card" }, []],
])("judges %s", (_, options, kinds) => expect(kindsOf(wired(options))).toEqual(kinds));

describe("a card that a framework builds", () => {
  const adk = (code) => ({
    "agent.py": `import os, uvicorn\nfrom google.adk.a2a.utils.agent_to_a2a import to_a2a\nfrom tides import agent\n${code}`,
  });
  const host = `host = os.getenv("HOST", "0.0.0.0")`;
  const strands = `import os, uvicorn\nfrom strands.multiagent.a2a import A2AServer\nfrom tides import agent\n${host}\n`;

  it.each([
    ["ADK on its own port", adk("uvicorn.run(to_a2a(agent, port=8001), port=8001)"), []],
    ["ADK on another port", adk("uvicorn.run(to_a2a(agent), port=8001)"), ["otherPort"]],
    ["ADK with the listener's host", adk(`${host}\nuvicorn.run(to_a2a(agent, host=host), host=host)`), ["default"]],
    ["Strands with the listener's host", { "agent.py": `${strands}A2AServer(agent, host=host).serve()` }, ["default"]],
    ["Strands on its own port", { "agent.py": `${strands}A2AServer(agent, port=1).serve()` }, []],
    ["Strands on a port that serve() sets", { "agent.py": `${strands}A2AServer(agent, port=1).serve(port=2)` }, []],
    [
      "Strands with the URL of another port",
      { "agent.py": `${strands}A2AServer(agent, port=1, http_url="http://localhost:2").serve()` },
      ["otherPort"],
    ],
    [
      "Strands' app on another port",
      { "agent.py": `${strands}uvicorn.run(A2AServer(agent).to_fastapi_app(), port=1)` },
      ["otherPort"],
    ],
    [
      "Strands' app on its port",
      { "agent.py": `${strands}uvicorn.run(A2AServer(agent, port=1).to_starlette_app(), port=1)` },
      [],
    ],
    ["Strands with a URL", { "agent.py": `${strands}A2AServer(agent, host=host, http_url=agent.url).serve()` }, []],
  ])("%s", (_, files, kinds) => expect(kindsOf(files)).toEqual(kinds));

  it("is broken by a URL in place of a host", () => {
    const findings = findingsOf(adk(`app = to_a2a(agent, host="https://tides.harbour.dev")`));
    expect(findings).toMatchObject([{ rule: "interface-url", kind: "twoSchemes" }]);
  });
});

it.each([
  ["a class", `class Agent { host = process.env.HOST ?? "::"; start() { serve(this.host); } }`, ["default"]],
  ["destructuring", `const { HOST = "0.0.0.0" } = process.env;\nserve(HOST);`, ["default"]],
  ["an object", `const config = { host: process.env.HOST || "0.0.0.0" };\nserve(config.host);`, ["default"]],
  ["a loopback default", `serve(process.env.HOST || "localhost");`, []],
])("reads a JavaScript host from %s", (_, main, kinds) => {
  const server = `import express from "express";
import { DefaultRequestHandler } from "@a2a-js/sdk/server";
import { A2AExpressApp } from "@a2a-js/sdk/server/express";
function serve(host) {
  const card = { name: "Tides", description: "Lists tides.", url: \`http://\${host}:4000/\`, version: "1.0.0", capabilities: {}, skills: [] };
  new A2AExpressApp(new DefaultRequestHandler(card)).setupRoutes(express()).listen(4000, host, () => {});
}
${main}`;
  expect(kindsOf({ "server.js": server })).toEqual(kinds);
});

it("knows Hono's listener", () => {
  const server = `import { Hono } from "hono";
import { serve } from "@hono/node-server";
const hostname = process.env.HOST ?? "0.0.0.0";
const card = { name: "Tides", description: "Lists tides.", url: \`http://\${hostname}:4000/\`, version: "1.0.0", capabilities: {}, skills: [] };
const app = new Hono().get("/.well-known/agent-card.json", (context) => context.json(card));
serve({ fetch: app.fetch, hostname, port: 4000 });`;
  expect(kindsOf({ "server.js": server })).toEqual(["default"]);
});

it("stands on the claim, and names the line of the wiring in another file", () => {
  const files = {
    "requirements.txt": "a2a-sdk==0.3.26",
    "card.py": `from a2a import types\ncard = ${cardWith('url="https://tides.example.com"', "push_notifications=True")}`,
    "main.py": `${IMPORTS}from card import card\nhandler = DefaultRequestHandler(plugins.executor, plugins.store)\napp = apps.A2AFastAPIApplication(card, handler).build()`,
  };
  expect(found(files)).toMatchObject([
    { pointer: "/capabilities/pushNotifications", message: expect.stringContaining("(main.py:13)") },
  ]);
});

describe("a card at agent.json", () => {
  const card = `{ name: "Tides", description: "Lists tides.", url: "https://tides.example.com", version: "1.0.0", capabilities: {}, skills: [] }`;
  const own = (line) => ({
    "server.js": `import express from "express";\nconst app = express();\napp.get("/.well-known/agent.json", (_, response) => response.json(${card}));\n${line}`,
  });
  const routeFile = `export const GET = () => Response.json(${card});`;

  it.each([
    ["alone", own(""), ["oldRoute"]],
    [
      "with the new path only in a message",
      own("console.log(`See ${base}/.well-known/agent-card.json`);"),
      ["oldRoute"],
    ],
    [
      "beside a redirect",
      own(`app.get("/.well-known/agent-card.json", (_, response) => response.redirect("agent.json"));`),
      [],
    ],
    ["in a route's file", { "app/.well-known/agent.json/route.ts": routeFile }, ["oldRoute"]],
    [
      "in two such files",
      { "app/.well-known/agent.json/route.ts": routeFile, "app/.well-known/agent-card.json/route.ts": routeFile },
      [],
    ],
    ["by the default of SDK 0.2", started("", { "requirements.txt": "a2a-sdk==0.2.16" }), ["oldSdk"]],
    ["by an SDK that may be newer", started("", { "requirements.txt": "a2a-sdk>=0.2.16,<1" }), []],
  ])("%s", (_, files, kinds) => expect(kindsOf(files)).toEqual(kinds));
});
