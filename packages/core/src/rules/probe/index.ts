export { authMatchesServer } from "./auth-matches-server.ts";
export { capabilitiesMatchServer } from "./capabilities-match-server.ts";
export { interfaceAnswers } from "./interface-answers.ts";
export { probeInconclusive } from "./probe-inconclusive.ts";
