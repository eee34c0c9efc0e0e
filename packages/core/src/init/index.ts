export { describeSdk, findProjectSdk } from "../sdk/project-sdk.ts";
export { fittingTarget, type CardWithSdk } from "./fitting-target.ts";
export { starterCard } from "./starter.ts";
