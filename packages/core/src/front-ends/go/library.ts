import { trim } from "../../text/trim.ts";
import type { LibraryRow } from "../analysis/library.ts";

/** The function that `x := *p` is lowered to. */
export const DEREFERENCE = "*";

const inSdk = (names: string): RegExp => new RegExp(`^github\\.com/a2aproject/a2a-go/(?:v\\d+/)?(?:${names})$`);

export const GO_LIBRARY: readonly LibraryRow[] = [
  {
    function: inSdk("(?:a2asrv|a2acompat/a2av0)\\.(?:NewStaticAgentCard\\w+|WithExtendedAgentCard)"),
    effect: "serves",
  },
  { function: /^trpc\.group\/.*\/server\.NewA2AServer$/, effect: "serves" },
  { function: inSdk("a2asrv\\.WithCapabilityChecks"), effect: "tests" },
  { function: inSdk("a2aclient\\..*"), effect: "consumes" },
  // Conversions to the SDK's string types.
  {
    function: inSdk("a2a\\.(?:\\w*Protocol|ProtocolVersion|SecuritySchemeName|APIKeySecurityScheme\\w+)"),
    effect: "returns",
  },

  { function: /^(?:string|u?int\d*)$|\/(?:ptr\.To|lo\.ToPtr|(?:aws|proto)\.(?:String|Bool))$/, effect: "returns" },
  { function: /^os\.(?:Getenv|LookupEnv)$|(?:^|\/p)flag\.(?:String|Bool|U?[Ii]nt\d*)(?:Var)?$/, effect: "configures" },
  { function: /^strconv\.Itoa$/, effect: "formats" },
  { function: /^strings\.TrimSpace$/, effect: (text) => text.trim() },
  { function: /^strings\.TrimRight$/, effect: (text, characters) => trim(text, characters, "end") },
  {
    function: /^strings\.TrimSuffix$/,
    effect: (text, end = "") => (text.endsWith(end) ? text.slice(0, text.length - end.length) : text),
  },
  { function: /^strings\.ToLower$/, effect: (text) => text.toLowerCase() },
  { function: /^strings\.ToUpper$/, effect: (text) => text.toUpperCase() },
  { function: /^strings\.Join$/, effect: "joins" },
  {
    function:
      /^(?:strings\.(?:Trim|Replace)\w*|fmt\.Sprint\w*|net\.JoinHostPort|net\/url\.JoinPath|path\.Join|cmp\.Or)$/,
    effect: "formats",
  },

  { method: /^append$/, effect: "appends" },
  { function: /^delete$/, effect: "removes" },
  { function: /^(?:\*|(?:slices|maps)\.Clone|slices\.Concat)$/, effect: "copies" },
  { function: /^maps\.Copy$/, effect: "merges" },
  { function: /^(?:clear|copy|sort\.\w+|slices\.(?:Sort\w*|Reverse))$/, effect: "rearranges" },
  // A decoder may replace anything in what it is given.
  { function: /(?:json|yaml(?:\.v\d)?|toml)\.Unmarshal$/, effect: "rearranges", subject: 1 },
  { method: /^(?:Decode|Unmarshal)$/, effect: "rearranges", subject: 0 },

  { function: /^encoding\/json(?:\/v2)?\.Marshal(?:Indent)?$/, effect: "sends" },
  { method: /^(?:Encode|Write)$/, effect: "sends", subject: 0 },
  // Gin and Echo take the status first.
  { method: /^(?:Indented|Pure)?JSON(?:Pretty)?$/, effect: "sends", subject: 1 },
  { function: /^(?:fmt\.(?:F?[Pp]rint\w*|Errorf)|log(?:\/slog)?\..*|print(?:ln)?|panic)$/, effect: "logs" },
  { method: /^(?:Debug|Info|Warn|Error|Fatal|Print|Log)(?:f|w|ln|Context)?$/, effect: "logs" },
  { function: /^(?:len|cap)$/, effect: "tests" },
  { function: /^(?:(?:strings|slices)\.(?:Contains|Equal|Has|Index)\w*|reflect\.DeepEqual)$/, effect: "reads" },
];
