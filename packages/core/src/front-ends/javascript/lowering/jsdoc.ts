// JSDoc's types are TypeScript's, so each tag is parsed as the code that it stands for.
import type * as t from "@babel/types";
import type { Range } from "../../../json/range.ts";
import type { Node } from "../../tree/nodes.ts";
import { lowerImport } from "./modules.ts";
import { parseStatementAt, spanOf } from "./parse.ts";
import type { ScriptSurroundings } from "./surroundings.ts";
import { declareType, lowerInterface, lowerType } from "./types.ts";

/** `@param {AgentCard} [card]` gives the tag, the type and the name. */
const TYPED_TAG = /@(\w+)\s*\{((?:[^{}]|\{[^{}]{0,400}\}){1,400})\}\s*\[?([\w$]*)/dg;
const IMPORT_TAG = /@(import\s[^@'"]{1,400}['"][^'"\n]{1,200}['"])/g;
/** The margin of a comment, and Closure's `?T`, `!T`, `T=` and `Array.<T>`. */
const NOT_TYPESCRIPT = /^[ \t]*\*(?!\/)|(?<=\{)[?!]|=(?=\})|\.(?=<)/gm;
const SYNONYMS = { type: ["type", "satisfies"], returns: ["returns", "return"] };
const ALIAS = "type T=";

/** The text of a JSDoc comment. It keeps its length, so offsets stay right. */
function textOf(range: Range, { file, readsJsDoc }: ScriptSurroundings): string {
  if (!readsJsDoc || !file.text.startsWith("/**", range[0])) return "";
  return file.text.slice(...range).replace(NOT_TYPESCRIPT, (match) => " ".repeat(match.length));
}

function tagsIn(range: Range, where: ScriptSurroundings) {
  return [...textOf(range, where).matchAll(TYPED_TAG)].map((match) => {
    const [, tag = "", code = "", name = ""] = match;
    const offset = range[0] + (match.indices?.[2]?.[0] ?? 0);
    // `{string}` can be no card, and is spared the parser.
    const parse = () => (/[A-Z]/.test(code) ? parseStatementAt(ALIAS + code, offset - ALIAS.length) : undefined);
    return { tag, name, parse };
  });
}

type Tag = ReturnType<typeof tagsIn>[number];

function typeOf(tag: Tag | undefined, where: ScriptSurroundings): Node | undefined {
  const alias = tag?.parse();
  return alias?.type === "TSTypeAliasDeclaration" ? lowerType(alias.typeAnnotation, where) : undefined;
}

function tagsOn({ leadingComments }: t.Node, where: ScriptSurroundings): Tag[] {
  const comment = leadingComments?.findLast(({ type }) => type === "CommentBlock");
  return comment ? tagsIn(spanOf(comment), where) : [];
}

/** The type that the comment before a node gives its value, or its result. */
export function documentedType(node: t.Node, of: keyof typeof SYNONYMS, where: ScriptSurroundings): Node | undefined {
  if (!node.leadingComments) return undefined;
  return typeOf(
    tagsOn(node, where).find(({ tag }) => SYNONYMS[of].includes(tag)),
    where,
  );
}

export const documentedParameter = (
  owner: t.Function,
  parameter: string | undefined,
  where: ScriptSurroundings,
): Node | undefined =>
  typeOf(
    tagsOn(owner, where).find(({ tag, name }) => tag === "param" && name === parameter),
    where,
  );

/** A file's `@import` and `@typedef` tags. Each `@typedef` is exported. */
export function documentedDeclarations(where: ScriptSurroundings): Node[] {
  const { file, exports } = where;
  return (file.comments ?? []).flatMap((range) => {
    const imports = [...textOf(range, where).matchAll(IMPORT_TAG)].flatMap(({ 1: code = "", index }) => {
      const statement = parseStatementAt(code, range[0] + index + 1);
      return statement?.type === "ImportDeclaration" ? lowerImport(statement, where) : [];
    });
    const aliases = tagsIn(range, where).flatMap((tag) => {
      const alias = tag.tag === "typedef" ? tag.parse() : undefined;
      if (alias?.type !== "TSTypeAliasDeclaration") return [];
      const type = lowerType(alias.typeAnnotation, where);
      const isObject = type?.kind === "name" && type.name === "Object";
      const bound = declareType(
        tag.name,
        { file, range },
        isObject ? lowerInterface(alias, [], [], where) : type,
        where,
      );
      exports.types.set(tag.name, bound.variable);
      return bound;
    });
    return [...imports, ...aliases];
  });
}
