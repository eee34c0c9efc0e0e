import type * as t from "@babel/types";
import { memoize } from "../../../util/memoize.ts";
import { documentedDeclarations, documentedType } from "./jsdoc.ts";
import { importedName, type Import } from "../names/links.ts";
import type { Module } from "../names/module.ts";
import type { Imported, Modules } from "../names/modules.ts";
import { isSdk } from "../names/packages.ts";
import { isFunction, nameOf } from "../syntax/nodes.ts";
import { ANY, RESULT, type Holder, type Path } from "../uses/uses.ts";

/** The SDK's `AgentCard` as it is, or any other named type, such as the project's own or `Partial<AgentCard>`. */
export type DeclaredType = { kind: "sdk" } | { kind: "own"; name: string };

const MAX_STEPS = 64;
const SAME_SHAPE = /^(?:Promise|Awaited|Readonly|Required|NonNullable)$/;
const OTHER_SHAPE = /^(?:Partial|Omit|Pick)$/;
const COLLECTION = /^(?:Array|ReadonlyArray|Set|Record|Map)$/;

const altered = (type: DeclaredType | undefined): DeclaredType | undefined =>
  type?.kind === "sdk" ? { kind: "own", name: "AgentCard" } : type;

/** The types that a module declares or imports, by name. Types seldom shadow each other, so scopes do not count. */
function typesIn(module: Module): Map<string, t.Node | Import> {
  const types = new Map<string, t.Node | Import>();
  for (const node of [...documentedDeclarations(module), ...module.nodes]) {
    if (node.type === "TSInterfaceDeclaration" || node.type === "TSTypeAliasDeclaration") types.set(node.id.name, node);
    if (node.type !== "ImportDeclaration") continue;
    for (const specifier of node.specifiers) {
      types.set(specifier.local.name, { source: node.source.value, name: importedName(specifier) });
    }
  }
  return types;
}

/** Reads what annotations, casts and JSDoc say a value is. */
export class CardTypes {
  readonly #typesIn = memoize(typesIn);
  #stepsLeft = 0;

  constructor(private readonly modules: Modules) {}

  /** The type that a holder gives the value inside it. None for `any`, `object` and the like. */
  declaredBy(holder: Holder): DeclaredType | undefined {
    const { module, node, path } = holder;
    this.#stepsLeft = MAX_STEPS;
    if (isFunction(node) && path[0] === RESULT) {
      const result = node.returnType ?? documentedType(holder, "result");
      if (result) return this.#typeAt(module, result, path.slice(1));
    }
    const written = "typeAnnotation" in node ? node.typeAnnotation : undefined;
    return this.#typeAt(module, written ?? documentedType(holder, "value"), path);
  }

  #typeAt(module: Module, type: t.Node | null | undefined, path: Path): DeclaredType | undefined {
    if (!type || this.#stepsLeft-- <= 0) return undefined;
    const [step, ...rest] = path;
    const firstOf = (types: t.Node[], within = path) =>
      types.map((each) => this.#typeAt(module, each, within)).find(Boolean);
    const imported = module.links.imports.get(type);
    if (imported) return this.#imported(module, imported, path);
    switch (type.type) {
      case "TSTypeAnnotation":
      case "TSParenthesizedType":
      case "TSTypeOperator":
        return this.#typeAt(module, type.typeAnnotation, path);
      case "TSUnionType":
        return firstOf(type.types);
      case "TSIntersectionType":
        return step === undefined ? altered(firstOf(type.types)) : firstOf(type.types);
      case "TSArrayType":
        return step === ANY ? this.#typeAt(module, type.elementType, rest) : undefined;
      case "TSFunctionType":
        return step === RESULT ? this.#typeAt(module, type.typeAnnotation, rest) : undefined;
      case "TSTypeAliasDeclaration":
        return this.#typeAt(module, type.typeAnnotation, path) ?? ownAlias(type, path);
      case "TSInterfaceDeclaration":
        return step === undefined ? { kind: "own", name: type.id.name } : this.#typeAt(module, type.body, path);
      case "TSInterfaceBody":
      case "TSTypeLiteral": {
        const member = ("body" in type ? type.body : type.members).find((each) => nameOf(each) === step);
        return step === undefined ? undefined : this.#typeAt(module, member?.typeAnnotation, rest);
      }
      case "TSImportType":
        return this.#imported(
          module,
          { source: type.argument.value, name: (type.qualifier && nameOf(type.qualifier)) ?? "" },
          path,
        );
      case "TSTypeReference":
        return this.#reference(module, type, path);
      case "TSQualifiedName":
      case "Identifier":
        return this.#named(module, type, path);
      default:
        return undefined;
    }
  }

  #reference(module: Module, { typeName, typeParameters }: t.TSTypeReference, path: Path): DeclaredType | undefined {
    const name = nameOf(typeName) ?? "";
    const parameters = typeParameters?.params ?? [];
    if (SAME_SHAPE.test(name)) return this.#typeAt(module, parameters[0], path);
    if (OTHER_SHAPE.test(name)) return altered(this.#typeAt(module, parameters[0], path));
    if (COLLECTION.test(name))
      return path.length > 0 ? this.#typeAt(module, parameters.at(-1), path.slice(1)) : undefined;
    return this.#named(module, typeName, path);
  }

  #named(module: Module, name: t.TSEntityName, path: Path): DeclaredType | undefined {
    const found = this.#typesIn(module).get(nameOf(name.type === "Identifier" ? name : name.left) ?? "");
    if (!found || "type" in found) return this.#typeAt(module, found, path);
    return this.#imported(module, name.type === "Identifier" ? found : { ...found, name: name.right.name }, path);
  }

  #imported(module: Module, { source, name }: Import, path: Path): DeclaredType | undefined {
    const found: Imported | undefined = this.modules.resolve(module, { source, name });
    if (found?.kind === "code") {
      const type = this.#typeAt(found.module, found.node, path);
      if (type) return type;
    }
    if (path.length > 0) return undefined;
    return found?.kind === "external" && isSdk(found.source) && name === "AgentCard"
      ? { kind: "sdk" }
      : { kind: "own", name };
  }
}

/** `type Card = { … }` and `type Card = z.infer<typeof schema>` are types of their own. */
function ownAlias({ id }: t.TSTypeAliasDeclaration, path: Path): DeclaredType | undefined {
  return path.length === 0 ? { kind: "own", name: id.name } : undefined;
}
