import type { Node } from "../../tree/nodes.ts";
import { unknownAt, type Evaluated, type Pieces } from "./evaluated.ts";

/** A string that doubles in each line would soon fill the memory. */
const MAX_LENGTH = 1_000_000;
const MAX_PIECES = 1000;
/** A private-use character that stands for each unknown piece while a function works on the whole string. */
const HOLE = "\uF8FF";

/** Languages differ in how they show booleans, fractions, null and enums, so only strings and integers are known. */
function piecesOf(value: Evaluated): Pieces {
  if (value.kind === "unknown") return value.pieces ?? [value];
  const isText = value.kind === "scalar" && (typeof value.value === "string" || Number.isSafeInteger(value.value));
  if (!isText || value.isEnum) return [unknownAt(value.node)];
  return value.pieces ?? [{ ...value, value: String(value.value) }];
}

const textOf = (pieces: Pieces): string =>
  pieces.map((piece) => (piece.kind === "scalar" ? String(piece.value) : HOLE)).join("");

function stringOf(pieces: Pieces, node: Node): Evaluated {
  const length = pieces.reduce((sum, piece) => sum + (piece.kind === "scalar" ? String(piece.value).length : 0), 0);
  if (pieces.length > MAX_PIECES || length > MAX_LENGTH) return unknownAt(node);
  const hole = pieces.find(({ kind }) => kind === "unknown");
  if (!hole) return { kind: "scalar", node, value: textOf(pieces), pieces };
  const broken = pieces.find((piece) => piece.kind === "unknown" && piece.syntaxError);
  return { ...unknownAt(node, broken), pieces };
}

export const isString = (value: Evaluated): boolean =>
  value.kind === "scalar" ? typeof value.value === "string" : value.kind === "unknown" && value.pieces !== undefined;

export const joinStrings = (values: Evaluated[], node: Node): Evaluated =>
  stringOf(
    values.flatMap(piecesOf).filter((piece) => piece.kind === "unknown" || piece.value !== ""),
    node,
  );

/** An unknown string that may hold the others. */
export const madeOf = (values: readonly Evaluated[], node: Node): Evaluated => ({
  ...unknownAt(node, values[0]),
  alternatives: () => values,
});

/** Of a list and its separator, in either order. */
export function joinItems(values: readonly Evaluated[], node: Node): Evaluated {
  const [list, separator] = [values.find((value) => value.kind === "list"), values.find(isString)];
  if (!list || list.isOpen || !separator) return madeOf(values, node);
  return joinStrings(list.items.flatMap(({ value }) => [separator, value]).slice(1), node);
}

/** Applies a function such as `strip` to what is known of a string. */
export function transformString(value: Evaluated, transform: (text: string) => string, node: Node): Evaluated {
  const pieces = isString(value) ? piecesOf(value) : [];
  const holes = pieces.filter(({ kind }) => kind === "unknown");
  const texts = transform(textOf(pieces)).split(HOLE);
  if (pieces.length === 0 || texts.length !== holes.length + 1) return madeOf([value], node);

  // Each run of known text keeps the place of its first piece. A piece that is left whole keeps its own.
  const runs: Pieces[number][][] = [[]];
  for (const piece of pieces) {
    if (piece.kind === "unknown") runs.push([]);
    else runs.at(-1)?.push(piece);
  }
  const result = texts.flatMap((text, index): Pieces => {
    const run = runs[index] ?? [];
    const known = textOf(run) === text ? run : [{ kind: "scalar" as const, node: run[0]?.node ?? node, value: text }];
    return [...(text === "" ? [] : known), ...holes.slice(index, index + 1)];
  });
  return stringOf(result, node);
}
