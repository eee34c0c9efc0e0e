export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

const MOST_LISTED = 6;

/** `a, b and c`. A long list ends in a count. */
export function listed(
  items: readonly string[],
  conjunction: "and" | "or" = "and",
  show = (item: string) => item,
): string {
  const shown =
    items.length > MOST_LISTED
      ? [...items.slice(0, MOST_LISTED - 1).map(show), `${items.length - MOST_LISTED + 1} more`]
      : items.map(show);
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1) ?? ""}` : shown.join("");
}

/** `"a", "b" and "c"`. */
export function quotedList(items: readonly string[], conjunction: "and" | "or" = "and"): string {
  return listed(items, conjunction, (item) => `"${item}"`);
}

/** Reduces a name to what stays the same across camelCase, snake_case, kebab-case and capitals. */
export const fold = (name: string): string => name.replace(/[-_ ]/g, "").toLowerCase();

export const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
