export { PROFILES } from "../clients/names.ts";
export type { RequirementSummary } from "./authentication.ts";
export type { Registration } from "./bifrost.ts";
export { clientKindOf } from "./clients.ts";
export { inspect, type Inspection } from "./inspection.ts";
export { safeText, type Conceal } from "../text/message.ts";
export { concealerForCard } from "../unknowns/secrets.ts";
