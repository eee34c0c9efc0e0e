/** The card layouts that a team can aim for. */
export const TARGETS = ["1.0", "dual", "0.3"] as const;
export type Target = (typeof TARGETS)[number];

/** The half of a dual card that a client reads. */
export type CardLayout = Exclude<Target, "dual">;

/** The key under which a card of this layout lists its security requirements. */
export const requirementsKeyFor = (target: Target): string => (target === "0.3" ? "security" : "securityRequirements");

/** What an old card speaks when it declares no version. */
export const UNDECLARED_VERSION = "0.3";

// Two digits at most, so that a date such as 2025.06.18 is no version.
const NUMBER = "(?:0|[1-9]\\d?)";
export const MAJOR_MINOR = new RegExp(`^${NUMBER}\\.${NUMBER}$`);
const VERSION = new RegExp(`^v?(${NUMBER}\\.${NUMBER})(?:\\.\\d+)?$`, "i");

/** The Major.Minor of `1.0`, `1.0.1` or `v1.0`. */
export const majorMinor = (version: string): string | undefined => VERSION.exec(version)?.[1];
