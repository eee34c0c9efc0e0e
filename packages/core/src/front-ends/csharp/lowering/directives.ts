// The text that the parser is given. What is blanked keeps its length, so that offsets stay those of the file.

const blank = (line: string): string => " ".repeat(line.length);

/** `#region` and the like may stand between any two tokens, and mean nothing here. */
export const withoutNotices = (text: string): string =>
  text.replace(/^[ \t]*#[ \t]*(?:region|endregion|pragma|nullable|warning|line|[:!]).*/gm, blank);

/** The grammar knows `#if` only around whole statements and members. This keeps the first branch of each. */
export function withFirstBranches(text: string): string {
  const isSkipped: boolean[] = [];
  return text.replace(/^.+/gm, (line) => {
    const directive = /^\s*#\s*(if|elif|else|endif)\b/.exec(line)?.[1];
    if (directive === "if") isSkipped.push(isSkipped.at(-1) ?? false);
    else if (directive === "endif") isSkipped.pop();
    else if (directive) isSkipped.splice(-1, 1, true);
    return (directive ?? isSkipped.at(-1)) ? blank(line) : line;
  });
}
