import { trim } from "../../text/trim.ts";
import type { LibraryRow } from "../analysis/library.ts";

const trimming =
  (ends: Parameters<typeof trim>[2]) =>
  (text: string, ...characters: string[]) =>
    trim(text, characters.length > 0 ? characters.join("") : undefined, ends);

export const CSHARP_LIBRARY: readonly LibraryRow[] = [
  // Under 0.x it takes a task manager and a path, and no card.
  { method: /^MapWellKnownAgentCard$/, arity: 1, effect: "serves", subject: 0 },
  { method: /^(?:MapWellKnownAgentCard|MapA2A|MapHttpA2A)$/, effect: "sends" },
  // See `lowerCardQuery`.
  { function: /^OnAgentCardQuery$/, effect: "serves" },
  // It gives the card that was checked where it is registered.
  { method: /^Get(?:Required)?Service$/, effect: "tests" },
  { method: /^AddA2AAgent$/, effect: "serves", subject: 0, keyword: /^agentCard$/ },

  { function: /\bEnvironment\.GetEnvironmentVariable$/, effect: "configures" },
  { function: /\b(?:Value)?Task\.FromResult$/, effect: "returns" },
  { method: /^(?:ConfigureAwait|AsReadOnly)$/, effect: "returns" },
  { method: /^To(?:List|Array)$/, effect: "copies", makes: "list" },
  { method: /^Concat$/, arity: 1, effect: "copies" },
  // Each is served as the string that it is made of.
  { function: /^(?:System\.)?Uri$|^A2A\.(?:V0_3\.)?AgentTransport$/, arity: 1, effect: "returns" },
  { function: /^(?:System\.)?(?:Uri|[sS]tring\.(?:Format|Concat))$/, effect: "formats" },
  { function: /^(?:System\.)?[sS]tring\.Join$/, effect: "joins" },
  { method: /^Trim$/, effect: trimming("both") },
  { method: /^TrimStart$/, effect: trimming("start") },
  { method: /^TrimEnd$/, effect: trimming("end") },
  { method: /^ToLower(?:Invariant)?$/, effect: (text) => text.toLowerCase() },
  { method: /^ToUpper(?:Invariant)?$/, effect: (text) => text.toUpperCase() },
  { method: /^(?:Replace|Substring|ToString)$/, effect: "formats" },

  { method: /^(?:Log\w*|Write|WriteLine|Information|Warning|Debug)$/, effect: "logs" },
  { method: /^(?:Serialize\w*|WriteAsJsonAsync|Json|Ok)$/, effect: "sends" },
  { function: /^(?:Json|Ok)$/, effect: "sends" },
  { method: /^(?:ThrowIfNull\w*|IsNullOr\w+)$/, effect: "tests" },

  { method: /^(?:First|Last|Single)(?:OrDefault)?$|^Find$/, effect: "picks" },
  { method: /^(?:Select|SelectMany|Where|ForEach|Any|All|Distinct|OrderBy)$/, effect: "iterates" },
  { method: /^Add$/, arity: 1, effect: "appends" },
  { method: /^Add$/, effect: "puts" },
  { method: /^AddRange$/, effect: "extends" },
  { method: /^(?:Insert\w*|Remove\w*|Clear|Sort|Reverse|TryAdd)$/, effect: "rearranges" },
  { method: /^(?:Contains\w*|Equals|SequenceEqual|IndexOf|StartsWith|EndsWith)$/, effect: "reads" },
];
