import { Located } from "../json/located.ts";
import { isObject, type Json } from "../json/value.ts";
import { encodeUtf8 } from "../util/bytes.ts";

/** As Python's `json.dumps` does by default: `"—"` becomes `"\u2014"`. */
export const escapeNonAscii = (text: string): string =>
  text.replace(/[\x7f-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Python's `repr` of a float: `1.0`, `1e-05`, `1e+16`. */
function pythonFloat(number: number): string {
  const size = Math.abs(number);
  if (size !== 0 && (size < 1e-4 || size >= 1e16)) return number.toExponential().replace(/(?<=e[+-])\d$/, "0$&");
  return Number.isInteger(number) ? number.toFixed(1) : String(number);
}

/** UTF-8 bytes sort in the order of code points, as Python's strings do. */
function byCodePoint(a: string, b: string): number {
  const [left, right] = [encodeUtf8(a), encodeUtf8(b)];
  const at = left.findIndex((byte, index) => byte !== right[index]);
  return at === -1 ? left.length - right.length : (left[at] ?? 0) - (right[at] ?? -1);
}

/** What the Python SDK 1.1 signs in place of RFC 8785. It holds every number as a float. */
export function toPythonJson(value: Json): string {
  if (typeof value === "number") return pythonFloat(value);
  if (Array.isArray(value)) return `[${value.map(toPythonJson).join(",")}]`;
  if (!isObject(value)) return escapeNonAscii(JSON.stringify(value));
  const members = Object.entries(value).sort(([a], [b]) => byCodePoint(a, b));
  return `{${members.map(([key, member]) => `${toPythonJson(key)}:${toPythonJson(member)}`).join(",")}}`;
}

const differsInPython = (value: Json): boolean => toPythonJson(value) !== JSON.stringify(value);

/** The members whose key or value the Python SDK 1.1 writes differently from RFC 8785. */
export function pythonDifferencesIn(content: Json): Located[] {
  const search = (node: Located): Located[] => {
    if (differsInPython(node.name)) return [node];
    if (typeof node.value === "object") return [...node.members, ...node.elements].flatMap(search);
    return differsInPython(node.value) ? [node] : [];
  };
  return search(new Located(content));
}
