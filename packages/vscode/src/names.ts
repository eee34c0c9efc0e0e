export const DISPLAY_NAME = "Agent Card Lint";

/** Settings and commands start with this. */
export const SECTION = "agentCardLint";

export const FIX_ALL_COMMAND = `${SECTION}.fixAll`;
