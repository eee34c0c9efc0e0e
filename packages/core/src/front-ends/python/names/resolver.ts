import { MAX_DEPTH } from "../../../json/limits.ts";
import { childIn, codeIn, codeOf, decoratorsOf, lastNameOf, parametersOf, type SyntaxNode } from "../syntax/nodes.ts";
import type { PythonModule, Variable } from "./module.ts";
import { importAt, type PythonProgram } from "./program.ts";

/** What an expression stands for. */
export type Meaning =
  /** A module, or anything of an installed package: `a2a.types.AgentCard`, `builtins.len`, `logging.getLogger()`. */
  | { kind: "imported"; path: string; importer: PythonModule }
  | { kind: "class"; node: SyntaxNode }
  /** `node` is the class. `self` may be an instance of a subclass too. */
  | { kind: "instance"; node: SyntaxNode; isSelf: boolean }
  /** `skipped` is 1 where a call fills the first parameter with `self` or `cls`. */
  | { kind: "function"; node: SyntaxNode; variable: Variable; skipped: number }
  | { kind: "parameter"; node: SyntaxNode }
  /** `node` is the one expression that is assigned to the variable. */
  | { kind: "assigned"; node: SyntaxNode; variable: Variable };

const isDefined = ({ definitions }: Variable) => definitions.length > 0;

/** Whether a definition is a fallback, as in `except ImportError: AgentCard = None`. */
function isFallback(definition: SyntaxNode): boolean {
  const statement = definition.parent?.type.endsWith("_definition") ? definition.parent : definition.parent?.parent;
  return statement?.parent?.parent?.type === "except_clause" && !importAt(definition);
}

/** In a dataclass or a pydantic model, `name: str = "Tides"` is a default that an instance may replace. */
function isFieldDefault({ definitions: [definition] }: Variable): boolean {
  const annotation = codeIn(definition?.parent, "type");
  return annotation !== undefined && !/\b(?:ClassVar|Final)\b/.test(annotation);
}

/** Follows names and attributes to what they stand for. A name that is bound more than once stands for nothing. */
export class NameResolver {
  readonly #meanings = new Map<SyntaxNode | string, Meaning | undefined>();
  #depth = 0;

  constructor(readonly program: PythonProgram) {}

  /** One step: a name that is assigned another name stands for that assignment. */
  meaningOf(node: SyntaxNode | undefined): Meaning | undefined {
    return node && this.#once(node, () => this.#resolve(node));
  }

  /** All steps, to the module, class, instance or function at the end. */
  targetOf(node: SyntaxNode | undefined): Meaning | undefined {
    let meaning = this.meaningOf(node);
    for (let steps = 0; meaning?.kind === "assigned" && steps < MAX_DEPTH; steps++) {
      meaning = this.meaningOf(meaning.node);
    }
    return meaning;
  }

  /** The dotted path of something from an installed package. */
  pathOf(node: SyntaxNode | undefined): string | undefined {
    const target = this.targetOf(node);
    return target?.kind === "imported" ? target.path : undefined;
  }

  basesOf(definition: SyntaxNode): Meaning[] {
    return (childIn(definition, "superclasses")?.children ?? []).flatMap((base) => this.targetOf(base) ?? []);
  }

  memberOf(owner: Meaning, name: string): Meaning | undefined {
    if (owner.kind === "imported") return this.#importedName(owner.importer, owner.path, name);
    if (owner.kind !== "class" && owner.kind !== "instance") return undefined;
    const stores = this.program.attributesNamed(name).filter((node) => this.program.isTarget(node));
    const variable = this.#classVariable(owner.node, name);
    if (owner.kind === "instance" && owner.isSelf && this.#mayBeOverridden(owner.node, name)) return undefined;
    if (!variable) return owner.kind === "instance" ? this.#setInConstructor(owner.node, name, stores) : undefined;
    if (stores.length > 0 || (owner.kind === "instance" && isFieldDefault(variable))) return undefined;

    const meaning = this.#ofVariable(variable);
    if (meaning?.kind !== "function") return meaning;
    const decorators = decoratorsOf(meaning.node);
    const isBound =
      decorators.includes("classmethod") || (owner.kind === "instance" && !decorators.includes("staticmethod"));
    return { ...meaning, skipped: Number(isBound) };
  }

  /** A question that leads back to itself, or too deep, has no answer. */
  #once(key: SyntaxNode | string, resolve: () => Meaning | undefined): Meaning | undefined {
    if (this.#meanings.has(key) || this.#depth >= MAX_DEPTH) return this.#meanings.get(key);
    this.#meanings.set(key, undefined);
    this.#depth++;
    const meaning = resolve();
    this.#depth--;
    this.#meanings.set(key, meaning);
    return meaning;
  }

  #resolve(node: SyntaxNode): Meaning | undefined {
    if (node.type === "identifier") {
      const importer = this.program.moduleOf(node);
      const variable = importer.variableAt(node);
      if (!variable || isDefined(variable)) return variable && this.#ofVariable(variable);
      return (
        this.#starImported(importer, variable.name) ?? { kind: "imported", path: `builtins.${variable.name}`, importer }
      );
    }
    if (node.type === "attribute") {
      const owner = this.targetOf(childIn(node, "object"));
      return owner && this.memberOf(owner, lastNameOf(node) ?? "");
    }
    const callee = node.type === "call" ? this.targetOf(childIn(node, "function")) : undefined;
    if (callee?.kind === "class") return { kind: "instance", node: callee.node, isSelf: false };
    if (callee?.kind !== "imported") return undefined;
    if (callee.path !== "builtins.super") return { ...callee, path: `${callee.path}()` };
    const owner = this.program.moduleOf(node).namespaceOf(node).parent?.node;
    const [base] = owner ? this.basesOf(owner) : [];
    return base?.kind === "class" ? { kind: "instance", node: base.node, isSelf: false } : base;
  }

  #ofVariable(variable: Variable): Meaning | undefined {
    const { definitions } = variable;
    // Of several imports at the top of a file, the last one counts.
    const isImportedAgain = definitions.every((each) => importAt(each)?.statement.parent?.type === "module");
    const [definition, second] = isImportedAgain ? definitions.slice(-1) : definitions;
    if (!definition) return undefined;
    const module = this.program.moduleOf(definition);
    const imported = importAt(definition);
    if (imported) {
      const isSameImport = (other: SyntaxNode) => {
        const { module, name } = importAt(other) ?? {};
        return module === imported.module && name === imported.name;
      };
      if (second && !definitions.every((other) => isSameImport(other) || isFallback(other))) return undefined;
      if (imported.name !== undefined) return this.#importedName(module, imported.module, imported.name);
      return { kind: "imported", path: imported.module, importer: module };
    }

    const { parent } = definition;
    if (second || !parent) return undefined;
    if (parent.type === "class_definition") return { kind: "class", node: parent };
    if (parent.type === "function_definition") return { kind: "function", node: parent, variable, skipped: 0 };
    if (parent.type !== "assignment") return this.#ofParameter(definition, variable);
    const node = childIn(parent, "right");
    const isSetFromOutside =
      !variable.namespace.parent &&
      (this.#isReassignedElsewhere(variable, module) || this.#isImportedOver(variable, definition));
    return node && !isSetFromOutside ? { kind: "assigned", node, variable } : undefined;
  }

  /** As with `from local_settings import *` below the assignment. */
  #isImportedOver({ name }: Variable, definition: SyntaxNode): boolean {
    const module = this.program.moduleOf(definition);
    return module.nodesOf("wildcard_import").some(({ range, parent }) => {
      const other =
        range[0] > definition.range[0] && this.program.importedBy(module, codeIn(parent, "module_name") ?? "");
      return other && other.top.variables.has(name);
    });
  }

  /** As with `settings.MODES = [...]` in a file that imports `settings`. */
  #isReassignedElsewhere({ name }: Variable, home: PythonModule): boolean {
    return this.program.modules.some(
      (module) =>
        module !== home &&
        module.attributesNamed(name).some((node) => module.isTarget(node) && codeIn(node, "object") !== "self"),
    );
  }

  #ofParameter(node: SyntaxNode, { namespace }: Variable): Meaning | undefined {
    const position = parametersOf(namespace.node).findIndex(({ name }) => name === node);
    const owner = namespace.parent?.node;
    const isSelf =
      position === 0 && owner?.type === "class_definition" && !decoratorsOf(namespace.node).includes("staticmethod");
    if (isSelf) return { kind: "instance", node: owner, isSelf };
    return position >= 0 ? { kind: "parameter", node } : undefined;
  }

  #importedName(importer: PythonModule, dotted: string, name: string): Meaning | undefined {
    const module = dotted.includes("(") ? undefined : this.program.importedBy(importer, dotted);
    const variable = module?.top.variables.get(name);
    const defined =
      module &&
      this.#once(`${module.file.path ?? ""}:${name}`, () =>
        variable && isDefined(variable) ? this.#ofVariable(variable) : this.#starImported(module, name),
      );
    return defined ?? { kind: "imported", path: dotted.endsWith(".") ? dotted + name : `${dotted}.${name}`, importer };
  }

  #starImported(importer: PythonModule, name: string): Meaning | undefined {
    // The names of an installed package are not known. Those of the SDK's types start with a capital.
    const isOffered = (meaning: Meaning | undefined, dotted: string) =>
      meaning?.kind !== "imported" ||
      meaning.path !== `${dotted}.${name}` ||
      (dotted.startsWith("a2a.") && /^[A-Z]/.test(name));
    for (const dotted of importer.starImports.toReversed()) {
      const meaning = this.#importedName(importer, dotted, name);
      if (isOffered(meaning, dotted)) return meaning;
    }
    return undefined;
  }

  #classVariable(start: SyntaxNode, name: string): Variable | undefined {
    const lineage = new Set([start]);
    for (const definition of lineage) {
      const variable = this.program.moduleOf(definition).namespaceIn(definition)?.variables.get(name);
      if (variable) return variable;
      const bases = this.basesOf(definition);
      // With several bases, which one gives the name depends on classes that may not be seen.
      if (bases.length === 1 && bases[0]?.kind === "class") lineage.add(bases[0].node);
    }
    return undefined;
  }

  /** A base class seldom sees its subclasses, so its name and its bases must tell that it is one. */
  #mayBeOverridden(definition: SyntaxNode, name: string): boolean {
    const className = codeIn(definition, "name") ?? "";
    if (name === "__init__") return false;
    if (/Base|Abstract|Mixin/.test(className) || /\bABC/.test(codeIn(definition, "superclasses") ?? "")) return true;
    return this.program.modules.some((module) =>
      module
        .nodesOf("class_definition")
        .some((other) => childIn(other, "superclasses")?.children.some((base) => lastNameOf(base) === className)),
    );
  }

  /** `self.skills = [...]`, where `__init__` is the only place that sets it. */
  #setInConstructor(definition: SyntaxNode, name: string, [store, second]: SyntaxNode[]): Meaning | undefined {
    if (!store || second || store.parent?.type !== "assignment") return undefined;
    const node = childIn(store.parent, "right");
    const { node: method, parent: namespace } = this.program.moduleOf(store).namespaceOf(store);
    const isOwn = namespace?.node === definition && codeIn(method, "name") === "__init__";
    if (!node || !isOwn || codeOf(store) !== `self.${name}`) return undefined;
    return { kind: "assigned", node, variable: { name, namespace, definitions: [store], references: [] } };
  }
}
