import type { LibraryRow } from "../analysis/library.ts";

export const JAVA_LIBRARY: readonly LibraryRow[] = [
  { function: /\.a2a.*\.(?:Client\.builder|A2AClient)$/, effect: "consumes" },
  // A handler gives back the card that it was made with.
  { function: /\.a2a.*\.(?:JSONRPC|Rest)Handler(?:_v0_3)?(?:\(\)\.getAgentCard)?$/, effect: "serves" },
  // See `lowerBuilder`: it finishes a builder that other code has begun.
  { method: /^build$/, arity: 1, effect: "copies" },

  { function: /\bSystem\.(?:getenv|getProperty|getenv\(\)\.(?:get|getOrDefault))$/, effect: "configures" },
  {
    function: /\b(?:Objects\.requireNonNull|Optional\.of(?:Nullable)?|Mono\.just|\w+\.completedFuture)$/,
    effect: "returns",
  },
  { function: /\bCollections\.unmodifiable\w+$/, effect: "returns" },
  { function: /\b(?:List|Set|Map)\.copyOf$/, effect: "copies" },
  { function: /\bString\.valueOf$|\bURI\.create$/, effect: (text) => text },
  { function: /\bString\.join$/, effect: "joins" },
  { function: /\b(?:String|MessageFormat)\.format$/, effect: "formats" },
  { method: /^(?:trim|strip)$/, effect: (text) => text.trim() },
  { method: /^toLowerCase$/, effect: (text) => text.toLowerCase() },
  { method: /^toUpperCase$/, effect: (text) => text.toUpperCase() },
  { method: /^concat$/, effect: (text, end = "") => text + end },
  { method: /^(?:formatted|replace|replaceAll|substring|stripIndent|toString)$/, effect: "formats" },

  { method: /^(?:trace|debug|info|warn|warning|error|severe|fine|log|print|println|printf)[fv]?$/, effect: "logs" },
  { function: /\b(?:ResponseEntity|Response)\.ok$/, effect: "sends" },
  { method: /^(?:toJson|writeValue\w*|bodyValue|body|entity|json)$/, effect: "sends" },

  { method: /^(?:get|getOrDefault)$/, effect: "gets" },
  { method: /^(?:getFirst|getLast|findFirst|findAny)$/, effect: "picks" },
  { method: /^(?:stream|forEach|map|filter|toList|collect|values|anyMatch|allMatch|noneMatch)$/, effect: "iterates" },
  { method: /^add$/, arity: 1, effect: "appends" },
  { method: /^addAll$/, arity: 1, effect: "extends" },
  { method: /^put$/, effect: "puts" },
  { method: /^putAll$/, effect: "merges" },
  { method: /^(?:add\w*|set|remove\w*|retainAll|clear|sort|putIfAbsent|compute\w*|merge)$/, effect: "rearranges" },
  { method: /^(?:contains\w*|equals\w*|indexOf|startsWith|endsWith)$/, effect: "reads" },
  { method: /^(?:isEmpty|isBlank|size)$/, effect: "tests" },
];
