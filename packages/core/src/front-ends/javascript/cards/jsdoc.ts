// JSDoc's types are TypeScript's, so each tag is parsed as the statement that it stands for.
import type * as t from "@babel/types";
import type { Module, Site } from "../names/module.ts";
import { parseStatement } from "../syntax/parse.ts";

const TYPE_TAGS = {
  value: /@(type|satisfies)\s*\{([^{}]{1,200})\}/,
  result: /@(returns?)\s*\{([^{}]{1,200})\}/,
};
const TYPEDEF = /@typedef\s*\{([^{}]{1,200})\}\s*([\w$]+)/g;
const IMPORT = /@(import\s[^@'"]{1,400}['"][^'"\n]{1,200}['"])/g;

/** The nodes that stand between a comment and the name or the function that it describes. */
const DESCRIBED_THROUGH = new Set([
  ...["VariableDeclarator", "VariableDeclaration", "ExportNamedDeclaration", "ExportDefaultDeclaration"],
  ...["AssignmentExpression", "ExpressionStatement", "ObjectProperty", "ClassProperty"],
]);

/** The type that the comment before a node gives its value, or the value that it returns. */
export function documentedType({ module, node }: Site, of: keyof typeof TYPE_TAGS): t.Node | undefined {
  let described: t.Node | undefined = node;
  while (described && !described.leadingComments) {
    const parent = module.parentOf(described);
    described = parent && DESCRIBED_THROUGH.has(parent.type) ? parent : undefined;
  }
  const type = TYPE_TAGS[of].exec(described?.leadingComments?.at(-1)?.value ?? "")?.[2];
  const alias = type === undefined ? undefined : parseStatement(`type T = ${type}`);
  return alias?.type === "TSTypeAliasDeclaration" ? alias.typeAnnotation : undefined;
}

/** A module's `@typedef` and `@import` tags. */
export function documentedDeclarations({ file }: Module): t.Statement[] {
  const comments = (file.comments ?? []).map((range) => file.text.slice(...range).replace(/^[ \t]*\*/gm, ""));
  return comments
    .flatMap((comment) => [
      ...[...comment.matchAll(TYPEDEF)].map(([, type = "", name = ""]) => `type ${name} = ${type}`),
      ...[...comment.matchAll(IMPORT)].map(([, statement = ""]) => statement),
    ])
    .flatMap((text) => parseStatement(text) ?? []);
}
