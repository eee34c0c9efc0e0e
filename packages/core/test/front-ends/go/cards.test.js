// Each sample is a program that was compiled and run, with the card that it served.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { analysesOf, cardPathsOf, findingsOf, fixedFiles, rulesOf } from "../analysis/support.js";

const sample = (path) => readFileSync(new URL(`samples/${path}`, import.meta.url), "utf8");
const [OLD, NEW] = [sample("0.3/main.go"), sample("1.0/main.go")];
const ADDRESS = '"https://tides.example.com/a2a"';
const PLAIN = '"http://tides.harbour.dev/a2a"';
const SERVE = "\thttp.Handle";
const VERSION = '\t\tVersion:     "1.0.0",\n';
const TAGS = '\t\t\tTags:        []string{"tides"},\n';

function edited(text, ...edits) {
  for (const [from, to] of edits) {
    expect(text).toContain(from);
    text = text.replace(from, () => to);
  }
  return { "main.go": text };
}

const servedBy = (files) => JSON.parse(analysesOf(files)["main.go"].cards[0].source.document.text);

describe("a2a-go", () => {
  test("0.3 is read as it is served", () => {
    expect(servedBy({ "main.go": OLD })).toEqual(JSON.parse(sample("0.3/served.json")));
  });

  test("v2 is read as it is served, but for the bare scopes that it gives every card", () => {
    const securityRequirements = [{ schemes: { bearer: { list: [] } } }];
    expect(servedBy({ "main.go": NEW })).toEqual({ ...JSON.parse(sample("1.0/served.json")), securityRequirements });
  });

  test.each([
    ["a right card", [], []],
    ["a renamed import", [], [['"github.com/a2aproject/a2a-go/v2/a2a"', 'core "github.com/a2aproject/a2a-go/v2/a2a"']]],
    ["omitted tags", ["required-fields"], [[TAGS, ""]]],
    [
      "a field that is set afterwards",
      [],
      [
        [VERSION, ""],
        [SERVE, `\tcard.Version = version()\n${SERVE}`],
      ],
    ],
    [
      "tags that are appended afterwards",
      [],
      [
        [TAGS, ""],
        [SERVE, `\tcard.Skills[0].Tags = append(card.Skills[0].Tags, tag())\n${SERVE}`],
      ],
    ],
    [
      "a card that a decoder completes",
      [],
      [
        [VERSION, ""],
        [SERVE, `\tdecoder.Decode(card)\n${SERVE}`],
      ],
    ],
    [
      "a field that is set through a pointer",
      [],
      [
        [VERSION, ""],
        [SERVE, `\tread(&card.Version)\n${SERVE}`],
      ],
    ],
    [
      "a scheme that is copied from a pointer",
      [],
      [
        ['a2a.HTTPAuthSecurityScheme{Scheme: "Bearer", BearerFormat: "JWT"}', "*bearer"],
        ["func main", 'var bearer = &a2a.HTTPAuthSecurityScheme{Scheme: "Bearer"}\n\nfunc main'],
      ],
    ],
    ["a formatted address", ["interface-url"], [[ADDRESS, 'fmt.Sprintf("http://0.0.0.0:%d/a2a", port())']]],
    [
      "a constant as the name of a scheme",
      [],
      [
        ['"bearer": a2a', "Bearer: a2a"],
        ["func main", 'const Bearer = "bearer"\n\nfunc main'],
      ],
    ],
    ["no line break at the end", [], [["nil))\n}\n", "nil))\n}\n\ntype Server struct{}"]]],
    ["a blank address", ["interface-url"], [[ADDRESS, '""']]],
    [
      "a blank address that is set through a pointer",
      [],
      [
        [ADDRESS, "url"],
        ["\tcard :=", '\turl := ""\n\tread(&url)\n\tcard :='],
      ],
    ],
    ["new with a value", [], [[SERVE, `\t_ = new("tides")\n${SERVE}`]]],
    ["a syntax error in the card", ["valid-source"], [['"Tide Times",', '"Tide Times" ]']]],
  ])("%s", (name, rules, edits) => {
    const text = name === "a renamed import" ? NEW.replace(/\ba2a\./g, "core.") : NEW;
    expect(rulesOf(edited(text, ...edits))).toEqual(rules);
  });

  test("a message has the name that the author types", () => {
    const [{ message }] = findingsOf(edited(NEW, ['\t\t\tID:          "next-tides",\n', ""]));
    expect(message).toContain('"ID"');
  });

  test("a card on 0.3 cannot claim 1.0", () => {
    expect(rulesOf(edited(OLD, ["string(a2a.Version)", '"1.0"']))).toEqual(["sdk-usage"]);
  });

  test("a pointer to a scheme is a fault in v2 alone, and is fixed", () => {
    const pointer = ["a2a.HTTPAuth", "&a2a.HTTPAuth"];
    expect(rulesOf(edited(OLD, pointer))).toEqual([]);
    expect(fixedFiles(edited(NEW, pointer))).toEqual({ "main.go": NEW });
  });

  test("a fix keeps the comments in their column", () => {
    const withModes = (input, padding) =>
      edited(
        NEW,
        ['InputModes:  []string{"text/plain"},', `InputModes:  []string{${input}},${padding}// in`],
        ['OutputModes: []string{"text/plain"},', 'OutputModes: []string{"text/plain"}, // out'],
      );
    expect(fixedFiles(withModes('"text"', " ".repeat(7)))).toEqual(withModes('"text/plain"', " "));
  });

  test("names resolve across the packages of a module", () => {
    const files = {
      ...edited(NEW, [ADDRESS, "address.Public"], ['\t"log"', '\t"example.com/tides/internal/address"\n\t"log"']),
      "go.mod": "module example.com/tides\n",
      "internal/address/address.go": "package address\n\nconst Public = plain\n",
      "internal/address/plain.go": `package address\n\nconst (\n\tplain = ${PLAIN}\n)\n`,
    };
    expect(findingsOf(files)).toMatchObject([{ rule: "require-https" }]);
  });

  test.each([
    ["a function", "func main() {\n\ts := &Server{}"],
    ["a method", "func (s *Server) run() {"],
  ])("%s completes the card of a method that is in another file than its struct", (_, start) => {
    const [imports, card, serving] = edited(NEW, [VERSION, ""])["main.go"].split(/func main\(\) \{|(?=\thttp\.Handle)/);
    const withUse = (use) => ({
      "server.go": "package main\n\ntype Server struct{}\n",
      "card.go": `${imports}func (s *Server) card() *a2a.AgentCard {${card}\treturn card\n}\n`,
      "main.go": `${imports}${start}\n\tcard := s.card()\n${use}${serving}`,
    });
    expect(rulesOf(withUse(""))).toEqual(["required-fields"]);
    expect(rulesOf(withUse("\tcard.Version = version()\n"))).toEqual([]);
  });

  test("a card that passes through very large files may be completed there", () => {
    const passing = (size) => {
      const step = (name, body) => `package main\n\n// ${"x".repeat(size)}\nfunc ${name}(card any) { ${body} }\n`;
      const files = edited(NEW, [VERSION, ""], [SERVE, `\tfirst(card)\n${SERVE}`]);
      return { ...files, "first.go": step("first", "second(card)"), "second.go": step("second", "_ = card") };
    };
    expect(rulesOf(passing(10))).toEqual(["required-fields"]);
    expect(rulesOf(passing(300_000))).toEqual([]);
  });

  test("a search leaves out tests and vendored code", () => {
    expect(cardPathsOf({ "main.go": NEW, "main_test.go": NEW, "vendor/x/main.go": NEW })).toEqual(["main.go"]);
  });
});

describe("a project's own struct", () => {
  const OWN = `package main

import "encoding/json"

type Card struct {
	Title     string     \`json:"name"\`
	About     string     \`json:"description"\`
	Version   string     \`json:"version"\`
	Endpoints []Endpoint \`json:"supportedInterfaces"\`
	Features  struct{}   \`json:"capabilities"\`
	In        []string   \`json:"defaultInputModes"\`
	Out       []string   \`json:"defaultOutputModes"\`
	Skills    []any      \`json:"skills"\`
	Icon      string     \`json:"iconUrl,omitempty"\`
	cache     string
}

type Endpoint struct {
	URL     string \`json:"url"\`
	Binding string \`json:"protocolBinding"\`
	Version string \`json:"protocolVersion"\`
}

func Print(url string, skills []any) {
	card := Card{
		Title: "Tide Times", About: "Gives tide times.", Version: "1.0.0",
		Endpoints: []Endpoint{{URL: url, Binding: "JSONRPC", Version: "1.0"}},
		In: []string{"text/plain"}, Out: []string{"text/plain"}, Skills: skills,
	}
	json.Marshal(card)
}
`;
  const NO_ABOUT = [' About: "Gives tide times.",', ""];
  const omitting = (option) => ['"capabilities"', `"capabilities,${option}"`];
  const UNSENT = ["json.Marshal(card)", "_ = card"];

  test.each([
    ["is read by its tags", [], []],
    ["serves an omitted field as its zero value", ["required-fields"], [NO_ABOUT]],
    ["may be completed until it is sent", [], [NO_ABOUT, UNSENT]],
    [
      "may write its own JSON",
      [],
      [NO_ABOUT, ["func Print", "func (c Card) MarshalJSON() ([]byte, error) { return encode(c) }\n\nfunc Print"]],
    ],
    ["keeps an unset struct under omitempty", [], [omitting("omitempty")]],
    ["drops an unset struct under omitzero", ["required-fields"], [omitting("omitzero")]],
    ["drops a nil pointer under omitempty", ["required-fields"], [omitting("omitempty"), ["struct{}", "*struct{}"]]],
    ["may hold a list type of another file", [], [["Endpoints: []Endpoint{", "Endpoints: Endpoints{"]]],
    [
      "may hold a type that writes its own text",
      [],
      [
        ["In        []string", "In        []Mode"],
        ['In: []string{"text/plain"}', "In: []Mode{1}"],
        [
          "func Print",
          "type Mode int\n\nfunc (m Mode) MarshalText() ([]byte, error) { return names[m], nil }\n\nfunc Print",
        ],
      ],
    ],
    ["has the keys of its tags", ["field-casing"], [["defaultInputModes", "default_input_modes"], UNSENT]],
  ])("%s", (_, rules, edits) => {
    const files = edited(OWN, ...edits);
    expect(cardPathsOf(files)).toEqual(["main.go"]);
    expect(rulesOf(files)).toEqual(rules);
    expect(fixedFiles(files)).toEqual(files);
  });

  test("may be completed by a method of another file", () => {
    const files = edited(OWN, NO_ABOUT, ["json.Marshal", "card.describe()\n\tjson.Marshal"]);
    const method = 'package main\n\nfunc (c *Card) describe() { c.About = "Gives tide times." }\n';
    expect(rulesOf({ ...files, "describe.go": method })).toEqual([]);
  });
});
