// One table of constructs, which gives the same result in every language. A row has null where a language lacks it.
import { describe, expect, test } from "vitest";
import { analysesOf, findingsOf, fixedFiles } from "./support.js";

const PLAIN = '"http://tides.harbour.dev/a2a"';
const SECURE = '"https://tides.example.com/a2a"';
const TOKEN = `ghp_${"8Kq3ZxW1mV7nB2cD5fG9hJ4kL6pR0sT3uYeA"}`;

const dict = ({ url = SECURE, modes = '["text/plain"]' }) => `{
  "name": "Tide Agent", "description": "Gives tide times.", "version": "1.0.0", "capabilities": {},
  "supportedInterfaces": [{"url": ${url}, "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}],
  "defaultInputModes": ${modes}, "defaultOutputModes": ["text/plain"],
  "skills": [{"id": "tides", "name": "Tide times", "description": "Lists high water.", "tags": ["sea"]}],
}`;

const goMap = (json) =>
  json.replace(
    /"(?:\\.|[^"\\])*"|[{[\]]/g,
    (token) => ({ "{": "map[string]any{", "[": "[]any{", "]": "}" })[token] ?? token,
  );

/** Each writes the files of a program whose variable `card` has the code `url` and `modes`, between `before` and `after`. */
const PROGRAMS = {
  python: ({ before = "", after = "", files, ...values }) => ({
    "cards.py": `import os\n${before}\ncard = ${dict(values)}\n${after}\n`,
    ...files,
  }),
  typescript: ({ before = "", after = "", files, ...values }) => ({
    "cards.ts": `${before}\nexport const card = ${dict(values)};\n${after}\n`,
    ...files,
  }),
  // These two also take the `members` of the class whose method makes the card.
  java: ({ members = "", before = "", after = "", url = SECURE, modes = 'List.of("text/plain")', files }) => ({
    "Cards.java": `import java.util.*;\nimport org.a2aproject.sdk.spec.*;
      class Cards { ${members}\nstatic AgentCard card() { ${before}
        var card = AgentCard.builder().name("Tide Agent").description("Gives tide times.").version("1.0.0")
          .capabilities(AgentCapabilities.builder().build()).supportedInterfaces(List.of(new AgentInterface("JSONRPC", ${url})))
          .defaultInputModes(${modes}).defaultOutputModes(List.of("text/plain"))
          .skills(List.of(AgentSkill.builder().id("tides").name("Tide times").description("Lists high water.").tags(List.of("sea")).build()))
          .build();
        ${after}\nreturn card; } }`,
    ...files,
  }),
  csharp: ({ members = "", before = "", after = "", url = SECURE, modes = '["text/plain"]', files }) => ({
    "Cards.cs": `using A2A;
      class Cards { ${members}\npublic static AgentCard Card() { ${before}
        var card = new AgentCard {
          Name = "Tide Agent", Description = "Gives tide times.", Version = "1.0.0", SupportedInterfaces = [new() { Url = ${url} }],
          DefaultInputModes = ${modes}, DefaultOutputModes = ["text/plain"],
          Skills = [new() { Id = "tides", Name = "Tide times", Description = "Lists high water.", Tags = ["sea"] }],
        };
        ${after}\nreturn card; } }`,
    ...files,
  }),
  go: ({ top = "", before = "", after = "", files, url = SECURE, modes = '[]string{"text/plain"}' }) => ({
    "cards.go": `package main\nimport ("fmt"; "os"; "strings"; "example.com/hosting")\n${top}\nvar card = newCard()
func newCard() map[string]any {\n${before}\ncard := ${goMap(dict({ url: "$URL", modes: "$MODES" }))
      .replace("$URL", url)
      .replace("$MODES", modes)}\n${after}\nreturn card\n}\n`,
    ...files,
  }),
};

const reports = (rule) => (files) => expect(findingsOf(files).map((finding) => finding.rule)).toEqual([rule]);

const isUnknown = (files) => {
  expect(findingsOf(files)).toEqual([]);
  const [{ source }] = Object.values(analysesOf(files)).flatMap(({ cards }) => cards);
  expect(source.unknowns.all.map(({ pointer }) => pointer)).toContain("/supportedInterfaces/0/url");
};

const isFixed = (files) => {
  reports("media-type")(files);
  expect(findingsOf(fixedFiles(files))).toEqual([]);
};

const waitsFor = (path) => (files) => {
  expect(findingsOf(files)).toMatchObject([
    { fixable: false, heldBack: { explanation: expect.stringMatching(path) }, suggestions: expect.any(Array) },
  ]);
  expect(fixedFiles(files)).toEqual(files);
};

const CONSTRUCTS = {
  "a constant": [
    reports("require-https"),
    {
      python: { before: `URL = ${PLAIN}`, url: "URL" },
      typescript: { before: `const URL = ${PLAIN};`, url: "URL" },
      java: { members: `static final String URL = ${PLAIN};`, url: "URL" },
      csharp: { members: `const string URL = ${PLAIN};`, url: "URL" },
      go: { top: `const URL = ${PLAIN}`, url: "URL" },
    },
  ],
  "a constant of another file": [
    reports("require-https"),
    {
      python: { before: "from address import URL", url: "URL", files: { "address.py": `URL = ${PLAIN}` } },
      typescript: {
        before: 'import { URL } from "./address.js";',
        url: "URL",
        files: { "address.ts": `export const URL = ${PLAIN};` },
      },
      java: { url: "Address.URL", files: { "Address.java": `class Address { static final String URL = ${PLAIN}; }` } },
      csharp: { url: "Address.URL", files: { "Address.cs": `class Address { public const string URL = ${PLAIN}; }` } },
      go: { url: "URL", files: { "address.go": `package main\nconst URL = ${PLAIN}\n` } },
    },
  ],
  "an index": [
    reports("require-https"),
    {
      python: { before: `URLS = [${SECURE}, ${PLAIN}]`, url: "URLS[1]" },
      typescript: { before: `const URLS = [${SECURE}, ${PLAIN}];`, url: "URLS[1]" },
      java: { before: `String[] urls = {${SECURE}, ${PLAIN}};`, url: "urls[1]" },
      csharp: { before: `string[] urls = [${SECURE}, ${PLAIN}];`, url: "urls[1]" },
      go: { before: `urls := []string{${SECURE}, ${PLAIN}}`, url: "urls[1]" },
    },
  ],
  unpacking: [
    reports("require-https"),
    {
      python: { before: `port, url = 1, ${PLAIN}`, url: "url" },
      typescript: { before: `const { url } = { url: ${PLAIN} };`, url: "url" },
      java: null,
      csharp: { before: `var (port, url) = (1, ${PLAIN});`, url: "url" },
      go: { before: `port, url := 1, ${PLAIN}`, url: "url" },
    },
  ],
  "a field of a record": [
    reports("require-https"),
    {
      python: { before: `CONFIG = {"url": ${PLAIN}, "port": os.getpid()}`, url: 'CONFIG["url"]' },
      typescript: { before: `const config = { url: ${PLAIN}, port: process.pid };`, url: "config.url" },
      java: { before: `var config = Map.of("url", ${PLAIN}, "port", port());`, url: 'config.get("url")' },
      csharp: { before: `var config = new { Url = ${PLAIN}, Port = Port() };`, url: "config.Url" },
      go: {
        top: "type Config struct { URL string; Port int }",
        before: `config := Config{URL: ${PLAIN}, Port: os.Getpid()}`,
        url: "config.URL",
      },
    },
  ],
  "an inherited constant": [
    reports("require-https"),
    {
      python: { before: `class A:\n  URL = ${PLAIN}\nclass B(A): pass`, url: "B.URL" },
      typescript: { before: `class A { static URL = ${PLAIN}; }\nclass B extends A {}`, url: "B.URL" },
      java: {
        members: `static class A { static final String URL = ${PLAIN}; } static class B extends A {}`,
        url: "B.URL",
      },
      csharp: { members: `class A { public const string URL = ${PLAIN}; } class B : A {}`, url: "B.URL" },
      go: null,
    },
  ],
  "a helper's result": [
    reports("require-https"),
    {
      python: { before: 'def at(host): return f"http://{host}/a2a"', url: 'at("tides.harbour.dev")' },
      typescript: { before: "const at = (host) => `http://${host}/a2a`;", url: 'at("tides.harbour.dev")' },
      java: {
        members: 'static String at(String host) { return "http://" + host + "/a2a"; }',
        url: 'at("tides.harbour.dev")',
      },
      csharp: { members: 'static string At(string host) => $"http://{host}/a2a";', url: 'At("tides.harbour.dev")' },
      go: {
        top: 'func at(host string) string { return fmt.Sprintf("http://%s/a2a", host) }',
        url: 'at("tides.harbour.dev")',
      },
    },
  ],
  "joined strings": [
    reports("require-https"),
    {
      python: { before: 'HOST = "tides.harbour.dev"', url: '"http://" + HOST + "/a2a"' },
      typescript: { before: 'const HOST = "tides.harbour.dev";', url: '"http://" + HOST + "/a2a"' },
      java: { before: 'var host = "tides.harbour.dev";', url: '"http://" + host + "/a2a"' },
      csharp: { before: 'var host = "tides.harbour.dev";', url: '"http://" + host + "/a2a"' },
      go: { top: 'const host = "tides.harbour.dev"', url: '"http://" + host + "/a2a"' },
    },
  ],
  "the written part of an address": [
    reports("interface-url"),
    {
      python: { url: '"http://0.0.0.0:{}/".format(os.getpid())' },
      typescript: { url: "`http://0.0.0.0:${process.pid}/`" },
      java: { url: 'String.format("http://0.0.0.0:%d/", port())' },
      csharp: { url: '$"http://0.0.0.0:{Port()}/"' },
      go: { url: 'fmt.Sprintf("http://0.0.0.0:%d/", os.Getpid())' },
    },
  ],
  "a secret beside an unknown part": [
    reports("no-secrets"),
    {
      python: { url: `f" https://{os.getpid()}/a2a?token=${TOKEN} ".strip()` },
      typescript: { url: `\` https://\${process.pid}/a2a?token=${TOKEN} \`.trim()` },
      java: { url: `(" https://" + host() + "/a2a?token=${TOKEN} ").trim()` },
      csharp: { url: `$" https://{Host()}/a2a?token=${TOKEN} ".Trim()` },
      go: { url: `strings.TrimSpace(fmt.Sprintf(" https://%d/a2a?token=${TOKEN} ", os.Getpid()))` },
    },
  ],
  "a secret in a default": [
    reports("no-secrets"),
    {
      python: { url: `os.getenv("URL", "https://example.com/?token=${TOKEN}")` },
      typescript: { url: `process.env.URL ?? "https://example.com/?token=${TOKEN}"` },
      java: { url: `System.getProperty("url", "https://example.com/?token=${TOKEN}")` },
      csharp: { url: `Environment.GetEnvironmentVariable("URL") ?? "https://example.com/?token=${TOKEN}"` },
      go: { top: 'import "cmp"', url: `cmp.Or(os.Getenv("URL"), "https://example.com/?token=${TOKEN}")` },
    },
  ],
  "a secret in a table": [
    reports("no-secrets"),
    {
      python: { before: `URLS = {"live": "https://example.com/?token=${TOKEN}"}`, url: 'URLS[os.environ["STAGE"]]' },
      typescript: {
        before: `const URLS = { live: "https://example.com/?token=${TOKEN}" };`,
        url: "URLS[process.env.STAGE]",
      },
      java: null,
      csharp: null,
      go: { url: `map[string]string{"live": "https://example.com/?token=${TOKEN}"}[os.Getenv("STAGE")]` },
    },
  ],
  "joined lists": [
    reports("media-type"),
    {
      python: { before: 'A = ["json"]', modes: 'A + ["text/plain"]' },
      typescript: { before: 'const A = ["json"];', modes: 'A.concat(["text/plain"])' },
      java: {
        before: 'var modes = new ArrayList<>(List.of("json")); modes.addAll(List.of("text/plain"));',
        modes: "modes",
      },
      csharp: { before: 'string[] a = ["json"];', modes: '[.. a, "text/plain"]' },
      go: { before: 'a := []string{"json"}', modes: 'append(a, "text/plain")' },
    },
  ],
  "an item that is added in straight-line code": [
    reports("media-type"),
    {
      python: { before: 'modes = []\nmodes.append("json")', modes: "modes" },
      typescript: { before: 'const modes = [];\nmodes.push("json");', modes: "modes" },
      java: { before: 'var modes = new ArrayList<String>(); modes.add("json");', modes: "modes" },
      csharp: { before: 'List<string> modes = []; modes.Add("json");', modes: "modes" },
      go: { before: 'var modes []string\nmodes = append(modes, "json")', modes: "modes" },
    },
  ],
  "a card that is handed to installed code": [
    reports("require-https"),
    {
      python: { before: "from hosting import serve", url: PLAIN, after: "serve(card)" },
      typescript: { before: 'import { serve } from "hosting";', url: PLAIN, after: "serve({ card });" },
      java: { url: PLAIN, after: "Hosting.serve(card);" },
      csharp: { url: PLAIN, after: "Hosting.Serve(card);" },
      go: { url: PLAIN, after: "hosting.Serve(card)" },
    },
  ],
  "a comment that looks like a copy": [
    reports("interface-url"),
    {
      python: { url: '""', after: '# {**card, "url": url}' },
      typescript: { url: '""', after: "// { ...card, url }" },
      java: { url: '""', after: "// AgentCard.builder(card).url(url)" },
      csharp: { url: '""', after: "// card with { Url = url }" },
      go: { url: '""', after: "// maps.Clone(card)" },
    },
  ],
  "an import that does not parse": [
    reports("valid-source"),
    {
      python: { before: "from address import URL", url: "URL", files: { "address.py": `URL = (${PLAIN}` } },
      typescript: {
        before: 'import { URL } from "./address.js";',
        url: "URL",
        files: { "address.ts": `export const URL = (${PLAIN};` },
      },
      java: { url: "Address.URL", files: { "Address.java": `class Address { static final String URL = (${PLAIN}; }` } },
      csharp: { url: "Address.URL", files: { "Address.cs": `class Address { public const string URL = (${PLAIN}; }` } },
      go: { url: "URL", files: { "address.go": `package main\nconst URL = (${PLAIN}` } },
    },
  ],

  "the default of an environment variable": [
    isUnknown,
    {
      python: { url: `os.getenv("URL", ${PLAIN})` },
      typescript: { url: `process.env.URL || ${PLAIN}` },
      java: { url: `System.getenv().getOrDefault("URL", ${PLAIN})` },
      csharp: { url: `Environment.GetEnvironmentVariable("URL") ?? ${PLAIN}` },
      go: { top: 'import "cmp"', url: `cmp.Or(os.Getenv("URL"), ${PLAIN})` },
    },
  ],
  "a name that a branch binds again": [
    isUnknown,
    {
      python: { before: `url = ${PLAIN}\nif os.getpid(): url = ${SECURE}`, url: "url" },
      typescript: { before: `let url = ${PLAIN};\nif (process.pid) url = ${SECURE};`, url: "url" },
      java: { before: `var url = ${PLAIN}; if (isLive()) url = ${SECURE};`, url: "url" },
      csharp: { before: `var url = ${PLAIN}; if (IsLive()) url = ${SECURE};`, url: "url" },
      go: { before: `url := ${PLAIN}\nif os.Getpid() > 1 { url = ${SECURE} }`, url: "url" },
    },
  ],
  "a blank that installed code may fill": [
    isUnknown,
    {
      python: { before: "from hosting import serve", url: '""', after: "serve(card)" },
      typescript: { before: 'import { serve } from "hosting";', url: '""', after: "serve(card);" },
      java: { url: '""', after: "Hosting.serve(card);" },
      csharp: { url: '""', after: "Hosting.Serve(card);" },
      go: { url: '""', after: "hosting.Serve(card)" },
    },
  ],
  "a value that another file sets": [
    isUnknown,
    {
      python: {
        url: PLAIN,
        files: {
          "main.py": 'import os\nfrom cards import card\ncard["supportedInterfaces"][0]["url"] = os.environ["URL"]',
        },
      },
      typescript: {
        url: PLAIN,
        files: { "main.ts": 'import { card } from "./cards.js";\ncard.supportedInterfaces[0].url = process.env.URL;' },
      },
      java: {
        members: `static String url = ${PLAIN};`,
        url: "url",
        files: { "Main.java": 'class Main { void run() { Cards.url = System.getenv("URL"); } }' },
      },
      csharp: { url: PLAIN, files: { "Main.cs": "Cards.Card().SupportedInterfaces[0].Url = args[0];" } },
      go: {
        url: PLAIN,
        files: {
          "main.go":
            'package main\nfunc main() { card["supportedInterfaces"].([]any)[0].(map[string]any)["url"] = address() }',
        },
      },
    },
  ],

  "a fix of a constant that only the card uses": [
    isFixed,
    {
      python: { before: 'MODE = "text"', modes: "[MODE]" },
      typescript: { before: 'const MODE = "text";', modes: "[MODE]" },
      java: { members: 'static final String MODE = "text";', modes: "List.of(MODE)" },
      csharp: { members: 'const string Mode = "text";', modes: "[Mode]" },
      go: { top: 'const mode = "text"', modes: "[]string{mode}" },
    },
  ],
  "a fix beside a file that reads another field": [
    isFixed,
    {
      python: {
        modes: '["text"]',
        files: { "main.py": 'import json\nfrom cards import card\nprint(card["name"], json.dumps(card))' },
      },
      typescript: {
        modes: '["text"]',
        files: { "main.ts": 'import { card } from "./cards.js";\nconsole.log(card.name, JSON.stringify(card));' },
      },
      java: {
        modes: 'List.of("text")',
        files: {
          "Main.java":
            "class Main { void run() { System.out.println(Cards.card().name() + gson.toJson(Cards.card())); } }",
        },
      },
      csharp: {
        modes: '["text"]',
        files: { "Main.cs": "Console.WriteLine(Cards.Card().Name + JsonSerializer.Serialize(Cards.Card()));" },
      },
      go: {
        modes: '[]string{"text"}',
        files: {
          "main.go": 'package main\nimport "encoding/json"\nfunc main() { print(card["name"]); json.Marshal(card) }',
        },
      },
    },
  ],
  "a fix of a value that another file compares": [
    waitsFor(/main\.\w+:\d/i),
    {
      python: {
        modes: '["text"]',
        files: { "main.py": 'import cards\nok = "text" in cards.card["defaultInputModes"]' },
      },
      typescript: {
        modes: '["text"]',
        files: { "main.ts": 'import * as cards from "./cards.js";\ncards.card.defaultInputModes.includes("text");' },
      },
      java: {
        modes: 'List.of("text")',
        files: { "Main.java": 'class Main { boolean ok = Cards.card().defaultInputModes().contains("text"); }' },
      },
      csharp: { modes: '["text"]', files: { "Main.cs": 'var ok = Cards.Card().DefaultInputModes.Contains("text");' } },
      go: {
        modes: '[]string{"text"}',
        files: {
          "main.go":
            'package main\nimport "slices"\nvar ok = slices.Contains(card["defaultInputModes"].([]string), "text")\n',
        },
      },
    },
  ],
  "a fix of a value that a test compares": [
    waitsFor(/test/i),
    {
      python: {
        modes: '["text"]',
        files: { "tests/test_card.py": 'from cards import card\nassert card["defaultInputModes"] == ["text"]' },
      },
      typescript: {
        modes: '["text"]',
        files: {
          "cards.test.ts": 'import { card } from "./cards.js";\nexpect(card.defaultInputModes).toEqual(["text"]);',
        },
      },
      java: {
        modes: 'List.of("text")',
        files: {
          "CardsTest.java":
            'class CardsTest { void modes() { assertEquals(List.of("text"), Cards.card().defaultInputModes()); } }',
        },
      },
      csharp: {
        modes: '["text"]',
        files: {
          "CardsTests.cs":
            'class CardsTests { void Modes() => Assert.Equal(["text"], Cards.Card().DefaultInputModes); }',
        },
      },
      go: {
        modes: '[]string{"text"}',
        files: { "cards_test.go": 'package main\nvar ok = card["defaultInputModes"].([]string)[0] == "text"\n' },
      },
    },
  ],
};

describe.each(Object.entries(PROGRAMS))("%s", (language, program) => {
  for (const [name, [check, snippets]] of Object.entries(CONSTRUCTS)) {
    if (snippets[language] !== null) test(name, () => check(program(snippets[language])));
  }
});
