import { mayBeHttp, parseAddress } from "../model/address.ts";
import type { CandidateUrl } from "./candidates.ts";

/** A browser allows braces in a host, as an unfilled template has them, but the URL parsers of Go and .NET do not. */
export function mayBeHttpUrl({ text, partial }: CandidateUrl): boolean {
  const address = partial ? partial.address : parseAddress(text);
  return address !== undefined && mayBeHttp(address) && !/[{}]/.test(address.host);
}
