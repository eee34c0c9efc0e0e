import type { Range } from "../json/range.ts";

/** A text that findings can point into. It has no byte order mark. */
export interface TextFile {
  /** From the repository's root. None for a card that lies in no repository. */
  path?: string;
  text: string;
  /** Where the comments are, in a language that has them. */
  comments?: readonly Range[];
  /** Where code writes a card's secrets. The text alone may not tell, as when a harmless name holds one. */
  secrets?: Range[];
}

/** Where something is written: in the linted file, or in one that it imports. */
export interface Place {
  file: TextFile;
  range: Range;
}
