// What a host needs to probe a file's cards, and to read the answers. Core itself asks nothing.
export * from "../contract/probe.ts";
export { isObject, tryParseJson, type Json, type JsonObject } from "../json/value.ts";
export { parseAddress } from "../model/address.ts";
export { probeTargetsOf, type ProbeTarget } from "./targets.ts";
export { summariseProbes } from "./summary.ts";
