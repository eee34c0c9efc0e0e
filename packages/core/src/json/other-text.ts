/** The signs of another kind of text show early, and a bounded sample keeps the patterns cheap. */
const SAMPLE_LENGTH = 4000;

const code = (language: string, extension: string): string =>
  `this is ${language} code, which is read only from a file. Give the path of a ${extension} file, or have the program print the card as JSON`;

const FENCE = "a Markdown code fence is left in it. Keep only the JSON between the fences";

/** What people pipe or paste in place of a card. The first match wins, so a wrapper comes before what it may wrap. */
const SIGNS: [RegExp, string][] = [
  [/^HTTP\/[\d.]+ \d{3}/m, "HTTP headers come before the card, as curl -i prints them. Leave out -i, or give the URL"],
  [
    /^[<>] (?:HTTP\/|GET \/)|^ *% Total +% Received/m,
    "curl's own output is mixed in. Use curl -s without -v, or give the URL",
  ],
  [/^ {0,3}(?:```|~~~)/m, FENCE],
  [/^[$%] \w|^PS [A-Z]:\\/m, "a shell's prompt and command are pasted with it. Keep only the JSON"],
  [/^package [\w.]+;|^import (?:static )?[\w.*]+;|AgentCard\.[bB]uilder\(/m, code("Java", ".java")],
  [/^using [\w.]+;|^namespace [\w.]+|\bnew AgentCard\b/m, code("C#", ".cs")],
  [/^package \w+\r?$|\.AgentCard\{/m, code("Go", ".go")],
  [
    /^(?:import .*["'];?\r?$|import (?:type )?\{|(?:export|const|let|var) |module\.exports)/m,
    code("JavaScript or TypeScript", ".js or .ts"),
  ],
  [
    /^(?:from [\w.]+ import |import \w|(?:async )?def \w+\(|class \w+[(:]|\w+(?:: [\w[\], ]+)? ?= ?(?:\{|[\w.]+\()|AgentCard\()/m,
    code("Python", ".py"),
  ],
  [
    /^\w+=(?:None|'|\[).* \w+=/m,
    "this is how Python prints a model. Print card.model_dump_json(by_alias=True, exclude_none=True)",
  ],
  [/^\w+ \{\r?$/m, "this is protobuf's text format, as print(card) gives. Print json_format.MessageToJson(card)"],
  [/^(?:name|description|skills):(?: |\r?$)/m, "this is YAML. Convert it to JSON, which is how a card is served"],
  [/^[\w[][^]*\n\{\s*"/, "other text, such as a log line, comes before the JSON. Keep only the JSON"],
];

/** Names the kind of a text that is no JSON at all, with the way out. `faultOffset` is where parsing stopped. */
export function recogniseOtherText(text: string, faultOffset: number): string | undefined {
  if (text.startsWith("```", faultOffset)) return FENCE;
  const sample = text.slice(0, SAMPLE_LENGTH).trimStart();
  if (/^\{'\w+': /.test(sample))
    return "this is how Python prints a dict, and JSON takes double quotes. Print json.dumps(card)";
  // The parser says more of what starts as JSON or as markup.
  if (/^(?:\{|\[\s*[{"]|<[!?\w])/.test(sample)) return undefined;
  return SIGNS.find(([sign]) => sign.test(sample))?.[1];
}
