export { describeSdk } from "../sdk/project-sdk.ts";
export { mayNameA2aLibrary, namesA2aLibrary } from "./a2a-mention.ts";
export { fittingTarget, type CardWithSdk } from "./fitting-target.ts";
export { STARTER_CARD } from "./starter.ts";
