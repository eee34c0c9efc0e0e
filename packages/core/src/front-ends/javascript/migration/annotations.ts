// The types that stand on the parts of a card, and the SDK's type names that 1.x does not have.
import type * as t from "@babel/types";
import type { TextEdit } from "../../../edit/edits.ts";
import type { CodeText } from "../../code/printer/code-text.ts";
import { removeEntries } from "../../code/printer/entries.ts";
import type { Module, Site } from "../names/module.ts";
import { isSdk } from "../names/packages.ts";
import { childrenOf, isFunction, nameOf, spanOf } from "../syntax/nodes.ts";

/** The casts and annotations on a literal and on those around it, up to its variable, its function or its card. */
export function annotationsOn({ module, node }: Site, isCard: (node: t.Node) => boolean): t.Node[] {
  const types: (t.Node | null | undefined)[] = [];
  for (let outer: t.Node | undefined = node; outer && !isCard(outer); outer = module.parentOf(outer)) {
    const typed = outer.type === "VariableDeclarator" ? outer.id : outer;
    if ("typeAnnotation" in typed) types.push(typed.typeAnnotation);
    if (isFunction(outer)) types.push(outer.returnType);
    if (typed !== outer || isFunction(outer)) break;
  }
  return types.flatMap((type) => (type?.type === "TSTypeAnnotation" ? type.typeAnnotation : (type ?? [])));
}

const sdkImportsOf = (module: Module): t.ImportDeclaration[] =>
  module.importDeclarations.filter(({ source }) => isSdk(source.value));

/** Whether a type follows the SDK into 1.x, as `AgentSkill[]` does and `AgentCard["security"]` does not. */
export function isSdkAnnotation(module: Module, type: string): boolean {
  const words = type.split(/[^\w$]+/);
  if (type === "const" || type === "any") return true;
  if (words.includes("security") || words.includes("additionalInterfaces")) return false;
  return sdkImportsOf(module).some(({ specifiers }) => specifiers.some(({ local }) => words.includes(local.name)));
}

/** What takes the place of a card's type that only 0.x has. Its generator numbered the types that it wrote twice. */
function successorOf(name: string): string | undefined {
  if (name === "TransportProtocol") return "string";
  if (name === "MutualTLSSecurityScheme") return "MutualTlsSecurityScheme";
  return /^(Agent(?:Card|Capabilities|Provider)|OAuthFlows|\w+OAuthFlow)1$/.exec(name)?.[1];
}

function typeReferencesIn({ nodes: [root] }: Module): t.TSTypeReference[] {
  const nodes = root ? [root] : [];
  // The list grows on the way.
  for (const node of nodes) for (const child of childrenOf(node)) nodes.push(child);
  return nodes.filter((node) => node.type === "TSTypeReference");
}

/** Replaces the card types that 1.x lacks, in the imports and wherever the file uses them. */
export function typeRenames(module: Module, code: CodeText): TextEdit[] {
  const declarations = sdkImportsOf(module);
  const locals = new Set(declarations.flatMap(({ specifiers }) => specifiers.map(({ local }) => local.name)));
  const successors = new Map<string, string>();
  const edits: TextEdit[] = [];

  for (const declaration of declarations) {
    const removed: t.Node[] = [];
    for (const specifier of declaration.specifiers) {
      if (specifier.type === "ImportNamespaceSpecifier") successors.set(specifier.local.name, "");
      if (specifier.type !== "ImportSpecifier") continue;
      const successor = successorOf(nameOf(specifier.imported) ?? "");
      if (successor === undefined) continue;
      successors.set(specifier.local.name, successor);
      if (successor === "string" || locals.has(successor)) removed.push(specifier);
      else edits.push({ range: [spanOf(specifier.imported)[0], spanOf(specifier)[1]], text: successor });
      locals.add(successor);
    }
    if (removed.length === 0) continue;
    const [start, end] = spanOf(declaration);
    const lineEnd = code.text.startsWith(code.lineEnd, end) ? code.lineEnd.length : 0;
    if (removed.length === declaration.specifiers.length) edits.push({ range: [start, end + lineEnd], text: "" });
    else edits.push(...removeEntries(code, removed.map(spanOf), false));
  }

  for (const { typeName } of successors.size > 0 ? typeReferencesIn(module) : []) {
    const isQualified = typeName.type === "TSQualifiedName";
    const known = successors.get(nameOf(isQualified ? typeName.left : typeName) ?? "");
    const successor = isQualified && known === "" ? successorOf(typeName.right.name) : known;
    const renamed = isQualified && successor !== "string" ? typeName.right : typeName;
    if (successor) edits.push({ range: spanOf(renamed), text: successor });
  }
  return edits;
}
