// What a host needs to read its arguments. The parts that open sockets, `served` and `probe`, are loaded on demand.
export { parseHeaders, type Header } from "./headers.ts";
export { readUpToLimit } from "./streams.ts";
export { isUrl, parseUrl, showUrl } from "./urls.ts";
export { parseOrigins } from "./origins.ts";
