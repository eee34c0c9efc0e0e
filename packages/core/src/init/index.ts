export { describeSdk, findProjectSdk } from "../sdk/project-sdk.ts";
export { mayNameA2aLibrary, namesA2aLibrary } from "./a2a-mention.ts";
export { fittingTarget, type CardWithSdk } from "./fitting-target.ts";
export { starterCard } from "./starter.ts";
