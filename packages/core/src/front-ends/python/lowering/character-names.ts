// Unicode's table of names is larger than this whole program. These are the characters that people write by name,
// above all the invisible ones, which `no-hidden-text` must see. A string that names any other is unknown.
const CODE_POINTS: Record<string, number> = {
  "NO-BREAK SPACE": 0xa0,
  "SOFT HYPHEN": 0xad,
  "DEGREE SIGN": 0xb0,
  "COMBINING GRAPHEME JOINER": 0x34f,
  "ARABIC LETTER MARK": 0x61c,
  "HANGUL CHOSEONG FILLER": 0x115f,
  "HANGUL JUNGSEONG FILLER": 0x1160,
  "MONGOLIAN VOWEL SEPARATOR": 0x180e,
  "ZERO WIDTH SPACE": 0x200b,
  "ZERO WIDTH NON-JOINER": 0x200c,
  "ZERO WIDTH JOINER": 0x200d,
  "LEFT-TO-RIGHT MARK": 0x200e,
  "RIGHT-TO-LEFT MARK": 0x200f,
  "EN DASH": 0x2013,
  "EM DASH": 0x2014,
  BULLET: 0x2022,
  "HORIZONTAL ELLIPSIS": 0x2026,
  "LINE SEPARATOR": 0x2028,
  "PARAGRAPH SEPARATOR": 0x2029,
  "LEFT-TO-RIGHT EMBEDDING": 0x202a,
  "RIGHT-TO-LEFT EMBEDDING": 0x202b,
  "POP DIRECTIONAL FORMATTING": 0x202c,
  "LEFT-TO-RIGHT OVERRIDE": 0x202d,
  "RIGHT-TO-LEFT OVERRIDE": 0x202e,
  "WORD JOINER": 0x2060,
  "FUNCTION APPLICATION": 0x2061,
  "INVISIBLE TIMES": 0x2062,
  "INVISIBLE SEPARATOR": 0x2063,
  "INVISIBLE PLUS": 0x2064,
  "LEFT-TO-RIGHT ISOLATE": 0x2066,
  "RIGHT-TO-LEFT ISOLATE": 0x2067,
  "FIRST STRONG ISOLATE": 0x2068,
  "POP DIRECTIONAL ISOLATE": 0x2069,
  "HANGUL FILLER": 0x3164,
  "ZERO WIDTH NO-BREAK SPACE": 0xfeff,
  "LANGUAGE TAG": 0xe0001,
  "TAG SPACE": 0xe0020,
  "CANCEL TAG": 0xe007f,
};

const TAG_OFFSET = 0xe0000;

/** The character of `\N{ZERO WIDTH SPACE}`. */
export function characterNamed(written: string): string | undefined {
  const name = written.toUpperCase();
  const [, tag, size, capital] = /^(TAG )?LATIN (SMALL|CAPITAL) LETTER ([A-Z])$/.exec(name) ?? [];
  const letter = size === "SMALL" ? capital?.toLowerCase() : capital;
  const codePoint = letter ? letter.charCodeAt(0) + (tag ? TAG_OFFSET : 0) : CODE_POINTS[name];
  return codePoint === undefined ? undefined : String.fromCodePoint(codePoint);
}
