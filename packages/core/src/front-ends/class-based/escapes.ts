const ESCAPE =
  /\\(?:[0-3][0-7]{2}|[0-7]{1,2}|u+[\da-fA-F]{4}|x[\da-fA-F]{1,4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[^])/g;

const SHORT_ESCAPES: Record<string, string> = {
  "\n": "",
  a: "\x07",
  b: "\b",
  e: "\x1b",
  f: "\f",
  n: "\n",
  r: "\r",
  s: " ",
  t: "\t",
  v: "\v",
};

function characterFor(escape: string): string {
  const letter = escape.charAt(1);
  if (/[0-7]/.test(letter)) return String.fromCharCode(parseInt(escape.slice(1), 8));
  if (escape.length === 2) return SHORT_ESCAPES[letter] ?? letter;
  return String.fromCodePoint(parseInt(escape.replace(/^\\[uxU]+/, ""), 16));
}

/** The escapes of Java and C# together. Code that compiles has only those of its language. */
export const decodeEscapes = (text: string): string => text.replace(ESCAPE, characterFor);
