/** Stands for a part of a string that only running the code would tell: `f"http://{host}/a2a"` reads `http://…/a2a`. */
export const UNKNOWN = "…";

export const hasUnknown = (text: string): boolean => text.includes(UNKNOWN);
