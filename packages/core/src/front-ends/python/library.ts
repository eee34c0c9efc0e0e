import { trim } from "../../text/trim.ts";
import type { LibraryRow } from "../analysis/library.ts";
import { FRAMEWORKS } from "./frameworks.ts";

/** As `textwrap.dedent`. */
function dedent(text: string): string {
  const margin = (text.match(/^[ \t]*(?=\S)/gm) ?? []).reduce((least, { length }) => Math.min(least, length), Infinity);
  return text.replace(/^[ \t]+/gm, (indent, at: number) =>
    /\S/.test(text.charAt(at + indent.length)) ? indent.slice(margin) : "",
  );
}

const CARD_KEYWORD = /^(?:extended_|public_)?agent_card$/;

export const PYTHON_LIBRARY: readonly LibraryRow[] = [
  ...FRAMEWORKS,
  {
    function: /^a2a\.server\.(?:.*\.)?(?:A2A\w*Application|create_agent_card_routes|GrpcHandler)$/,
    effect: "serves",
    keyword: CARD_KEYWORD,
  },
  { function: /^a2a\.server\.(?:.*\.)?\w*RequestHandler\w*$/, effect: "serves", subject: 2, keyword: CARD_KEYWORD },
  { function: /^a2a\.(?:.*\.)?agent_card_to_dict$/, effect: "sends" },
  { function: /^a2a\.utils\.signing\.create_agent_card_signer\(\)$/, effect: "returns" },
  { function: /^a2a\.(?:server|utils|helpers)\./, effect: "tests" },
  { function: /^a2a\.client\.|\.RemoteA2aAgent$/, effect: "consumes" },
  { function: /^google\.protobuf\.json_format\.ParseDict$/, effect: "parses" },
  { method: /^(?:model_validate|parse_obj|from_dict)$/, effect: "parses", subject: 0 },

  { function: /^(?:os\.getenv|os\.environ\.get)$/, effect: "configures" },
  { function: /^typing\.cast$/, effect: "returns", subject: 1 },
  { function: /^str$/, effect: (text) => text },
  { function: /^textwrap\.dedent$/, effect: dedent },
  { function: /^inspect\.cleandoc$/, effect: (text) => dedent(text).trim() },
  { method: /^strip$/, effect: (text, characters) => trim(text, characters, "both") },
  { method: /^lstrip$/, effect: (text, characters) => trim(text, characters, "start") },
  { method: /^rstrip$/, effect: (text, characters) => trim(text, characters, "end") },
  { method: /^lower$/, effect: (text) => text.toLowerCase() },
  { method: /^upper$/, effect: (text) => text.toUpperCase() },
  {
    method: /^removesuffix$/,
    effect: (text, end = "") => (text.endsWith(end) ? text.slice(0, text.length - end.length) : text),
  },

  { function: /^(?:urllib\.parse\.urljoin|(?:os\.path|posixpath)\.join|pydantic\.\w*Url)$/, effect: "formats" },
  { method: /^(?:format|format_map|removeprefix|removesuffix)$/, effect: "formats" },
  { method: /^join$/, effect: "joins" },

  { function: /^(?:list|tuple)$/, effect: "copies", makes: "list" },
  { function: /^dict$/, effect: "copies", makes: "record" },
  { function: /^(?:copy\.(?:deep)?copy|dataclasses\.(?:asdict|replace))$/, effect: "copies" },
  { method: /^(?:copy|model_copy|model_dump|dict|to_dict|as_dict)$/, effect: "copies", keyword: /^update$/ },
  { method: /^replace$/, effect: "formats" },
  { function: /^(?:set|frozenset|sorted|reversed|iter|enumerate|zip)$/, effect: "iterates" },
  { function: /^(?:map|filter)$/, effect: "iterates", subject: 1 },
  { function: /^(?:simple|u|or)?json\.loads$/, effect: "decodes" },
  { function: /^(?:next|min|max)$/, effect: "picks" },
  { function: /^(?:print|pprint\.\w+|rich\..*|click\.s?echo|typer\.s?echo|repr)$/, effect: "logs" },
  { method: /^(?:debug|info|warn|warning|error|exception|critical|log|print|print_json)$/, effect: "logs" },
  {
    function: /^(?:(?:simple|u|or)?json\.dumps?|yaml\.\w*dump|google\.protobuf\.json_format\.MessageTo\w+)$/,
    effect: "sends",
  },
  {
    function:
      /^(?:aiohttp|bottle|django|falcon|fastapi|flask|litestar|quart|sanic|starlette)\b.*(?:Response|response|jsonify|json|jsonable_encoder)$/,
    effect: "sends",
  },
  { method: /^(?:model_dump_json|json|to_json|SerializeToString|write|send_json)$/, effect: "sends" },
  { function: /^(?:isinstance|type|id|bool|callable)$/, effect: "tests" },
  { function: /^(?:all|any|hasattr|len|sum|int|format)$/, effect: "reads" },

  { method: /^get$/, effect: "gets" },
  { method: /^(?:items|values|keys)$/, effect: "iterates" },
  { method: /^(?:append|add)$/, effect: "appends" },
  { method: /^extend$/, effect: "extends" },
  { method: /^(?:update|CopyFrom|MergeFrom)$/, effect: "merges" },
  { method: /^(?:pop|ClearField)$/, effect: "removes" },
  { method: /^(?:remove|clear|sort|reverse|insert|popitem|discard)$/, effect: "rearranges" },
  {
    method: /^(?:index|count|issubset|issuperset|intersection|isdisjoint|startswith|endswith)$/,
    effect: "reads",
  },
];
