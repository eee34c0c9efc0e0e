export { sdkUsage } from "./sdk-usage.ts";
export { sdkVersion } from "./sdk-version.ts";
export { uncheckedCard } from "./unchecked-card.ts";
export { validSource } from "./valid-source.ts";
