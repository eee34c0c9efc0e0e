import type { TextEdit } from "../../../edit/edits.ts";
import type { Range } from "../../../json/range.ts";
import { groupBy } from "../../../util/group-by.ts";
import type { PythonModule } from "../names/module.ts";
import { importAt } from "../names/program.ts";
import { REMOVED_NAMES, TYPES_MODULE } from "../sdk/classes.ts";
import { insertAfter, insertBefore, removeNodes } from "../syntax/edits.ts";
import { childIn, codeIn, codeOf, type SyntaxNode } from "../syntax/nodes.ts";

const importedNameOf = (entry: SyntaxNode): string => codeIn(entry, "name") ?? codeOf(entry);

/** The import that gives one card its class, and the classes that its migration adds to that import. */
export class SdkImports {
  readonly added = new Set<string>();
  /** None where the class comes by way of another module, or from `import *`. */
  readonly statement: SyntaxNode | undefined;
  /** `types.` for `types.AgentCard`. */
  readonly #prefix: string | undefined;

  constructor(
    private readonly module: PythonModule,
    callee: SyntaxNode,
  ) {
    let first = callee;
    while (first.type === "attribute" && first.children[0]) first = first.children[0];
    const definitions = module.variableAt(first)?.definitions ?? [];
    const imported = definitions[0] && importAt(definitions[0]);
    const isStarred = definitions.length === 0 && module.starImports.includes(TYPES_MODULE);
    if (isStarred) this.#prefix = "";
    else if (first !== callee && imported?.module.startsWith("a2a"))
      this.#prefix = `${codeIn(callee, "object") ?? ""}.`;
    if (this.#prefix !== undefined || imported?.module === TYPES_MODULE) this.statement = imported?.statement;
  }

  /** None where the import does not reach the site, or the name is taken. */
  referenceAt(site: SyntaxNode, name: string): string | undefined {
    const { module, statement } = this;
    if (statement && !this.#reaches(statement, site)) return undefined;
    if (this.#prefix) return this.#prefix + name;

    const imports = module.lookUp(name, module.namespaceOf(site)).definitions.map(importAt);
    if (imports.some((each) => each?.module !== TYPES_MODULE || each.name !== name)) return undefined;
    const isThere = imports.some(
      (each) => each && each.statement.parent === statement?.parent && this.#reaches(each.statement, site),
    );
    if (isThere || this.#prefix === "") return name;
    this.added.add(name);
    return statement && name;
  }

  #reaches(statement: SyntaxNode, site: SyntaxNode): boolean {
    const { range } = this.module.namespaceOf(statement).node;
    return statement.range[1] <= site.range[0] && site.range[1] <= range[1];
  }
}

function removeStatement(statement: SyntaxNode): TextEdit[] {
  const siblings = statement.parent?.children ?? [];
  const { text } = statement.file;
  const isOnlyCode =
    siblings.length === 1 ||
    text[statement.range[1]] === ";" ||
    /;\s?$/.test(text.slice(0, statement.range[0]).slice(-2));
  return isOnlyCode ? [{ range: statement.range, text: "pass" }] : removeNodes([statement]);
}

function isUsed(module: PythonModule, entry: SyntaxNode, isDropped: (use: Range) => boolean): boolean {
  const identifier = childIn(entry, "alias") ?? entry.children[0];
  const uses = (identifier && module.variableAt(identifier))?.references ?? [];
  return uses.some(({ range }) => !isDropped(range));
}

const typeImportsOf = (module: PythonModule): SyntaxNode[] =>
  module.nodesOf("import_from_statement").filter((statement) => codeIn(statement, "module_name") === TYPES_MODULE);

/** A name that 1.x lacks and that the file goes on using, so that its import would still fail. */
export function findStillNeeded(module: PythonModule, isDropped: (use: Range) => boolean): string | undefined {
  return typeImportsOf(module)
    .flatMap(({ children }) => children.slice(1))
    .filter((entry) => isUsed(module, entry, isDropped))
    .map(importedNameOf)
    .find((name) => REMOVED_NAMES.includes(name));
}

/** Adds the classes that the migrated cards need, and takes out the names that 1.x lacks once nothing uses them. */
export function editImports(module: PythonModule, cards: SdkImports[], isDropped: (use: Range) => boolean): TextEdit[] {
  const isObsolete = (entry: SyntaxNode) =>
    REMOVED_NAMES.includes(importedNameOf(entry)) && !isUsed(module, entry, isDropped);

  return typeImportsOf(module).flatMap((statement) => {
    const entries = statement.children.slice(1);
    const removed = new Set(entries.filter(isObsolete));
    const kept = entries.filter((entry) => !removed.has(entry));
    const last = kept.at(-1);
    if (!last) return removeStatement(statement);

    const added = new Set(cards.flatMap((card) => (card.statement === statement ? [...card.added] : [])));
    const bySuccessor = groupBy([...added].sort(), (name) =>
      kept.find((entry) => importedNameOf(entry).toLowerCase() > name.toLowerCase()),
    );
    const insertions = [...bySuccessor].flatMap(([successor, names]) =>
      successor ? names.map((name) => insertBefore(successor, name)) : insertAfter(last, names),
    );
    return [...insertions, ...removeNodes([...removed])];
  });
}
