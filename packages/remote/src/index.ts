export { Remote } from "./remote.ts";
export { readUpToLimit } from "./streams.ts";
export { isUrl, parseUrl, showUrl } from "./urls.ts";
