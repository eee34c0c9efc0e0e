/** Takes any of `characters`, or else white space, off the ends of a text. */
export function trim(text: string, characters: string | undefined, ends: "start" | "end" | "both"): string {
  const isTrimmed = (index: number) => characters?.includes(text.charAt(index)) ?? /\s/.test(text.charAt(index));
  let [start, end] = [0, text.length];
  while (ends !== "end" && start < end && isTrimmed(start)) start++;
  while (ends !== "start" && start < end && isTrimmed(end - 1)) end--;
  return text.slice(start, end);
}
