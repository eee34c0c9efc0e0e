export { claimsMatchCode } from "./claims-match-code.ts";
export { sdkUsage } from "./sdk-usage.ts";
export { sdkVersion } from "./sdk-version.ts";
export { uncheckedCard } from "./unchecked-card.ts";
export { urlMatchesCode } from "./url-matches-code.ts";
export { validSource } from "./valid-source.ts";
