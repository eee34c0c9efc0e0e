// Imports the classes that migrated cards need, and drops the names that 1.x lacks.
import type { TextEdit } from "../../../edit/edits.ts";
import { indentAt } from "../../../edit/layout.ts";
import type { Range } from "../../../json/range.ts";
import { groupBy } from "../../../util/group-by.ts";
import type { EvaluatedRecord } from "../../analysis/values/evaluated.ts";
import { editEntries, removeEntries } from "../../code/printer/entries.ts";
import { Obstacle } from "../../code/obstacle.ts";
import { codeAt, enclosing, headOf, isInside, keyOf } from "../../tree/navigate.ts";
import type { BindNode, Node } from "../../tree/nodes.ts";
import { LACKING_NAMES, REMOVED_NAMES, TYPES_MODULE } from "../sdk/classes.ts";
import type { FileToMigrate } from "./draft.ts";

/** One name of `from a2a.types import a, b`. */
interface Imported {
  bind: BindNode;
  name: string;
  statement: Range;
}

/** A class to import beside another. */
export interface NewImport {
  beside: Imported;
  name: string;
}

function importedBy(bind: BindNode): Imported | undefined {
  const member = bind.value?.kind === "member" ? bind.value : undefined;
  if (member?.object.kind !== "import" || member.object.specifier !== TYPES_MODULE) return undefined;
  return { bind, name: keyOf(member) ?? "", statement: member.object.range };
}

/** Whether an import has surely run, and is in scope. */
function reaches({ bind }: Imported, site: Node): boolean {
  const around = enclosing(bind, "function", "block");
  return bind.range[1] <= site.range[0] && (!around || isInside(site, around));
}

/** The code that names a class at a site in the way that the card names its own. Any import for it goes into `added`. */
export function classNamer({ module, program }: FileToMigrate, { node: card }: EvaluatedRecord, added: NewImport[]) {
  const head = card.kind === "call" ? headOf(card) : undefined;
  const definitions = head?.kind === "name" ? head.variable?.definitions : undefined;
  const beside = definitions?.flatMap((each) => (each.kind === "bind" ? (importedBy(each) ?? []) : [])).at(-1);

  return (site: Node, name: string): string => {
    if (head?.kind === "member" && program.names.pathOf(head.object) === TYPES_MODULE)
      return `${codeAt(head.object)}.${name}`;
    const namesakes = [...module.nodesOf("bind"), ...module.nodesOf("parameter")]
      .filter(({ variable }) => variable.name === name)
      .map((each) => (each.kind === "bind" ? importedBy(each) : undefined));
    const isTaken = namesakes.some((each) => each?.name !== name);
    const isStarred =
      head?.kind === "name" &&
      !head.variable &&
      module.lowered.wildcards?.some((each) => program.names.pathOf(each) === TYPES_MODULE);
    if (!isTaken && (isStarred || namesakes.some((each) => each && reaches(each, site)))) return name;
    // A card after `try: import …` relies on that import as much as a new class would.
    if (isTaken || !beside || !(reaches(beside, site) || isInside(site, card)))
      throw new Obstacle("migrationImport", name);
    added.push({ beside, name });
    return name;
  };
}

/** The uses of the names that 1.x lacks, apart from their imports. */
export function usesOfRemovedNames({ module, program }: FileToMigrate): Node[] {
  const paths = LACKING_NAMES["1.x"];
  return [
    ...module.nodesOf("name"),
    ...module.nodesOf("member").filter(({ object }) => object.kind !== "import"),
  ].filter((node) => paths.includes(program.names.pathOf(node) ?? ""));
}

function editStatement({ code }: FileToMigrate, all: Imported[], removed: Imported[], added: string[]): TextEdit[] {
  const kept = all.filter((each) => !removed.includes(each));
  const [first] = all;
  if (!first || removed.length + added.length === 0) return [];
  const { statement } = first;
  if (kept.length === 0) {
    const isOwnLine = indentAt(code.text, statement[0]) === "" && code.endOfLine(statement[1]) !== undefined;
    return isOwnLine ? removeEntries(code, [statement]) : [{ range: statement, text: "pass" }];
  }
  const byPredecessor = groupBy(added, (name) => {
    const predecessor = kept.findLast((each) => each.name.toLowerCase() < name.toLowerCase()) ?? kept[0] ?? first;
    return predecessor.bind.range;
  });
  if (code.text[statement[1] - 1] === ")")
    return editEntries(
      code,
      removed.map(({ bind }) => bind.range),
      [...byPredecessor].map(([anchor, names]) => [anchor, names.map((name) => () => name)]),
    );
  // Without brackets there is no comment among the names, and each line break needs a backslash.
  const names = kept.flatMap(({ bind }) => [codeAt(bind), ...(byPredecessor.get(bind.range) ?? [])]);
  return [{ range: [first.bind.range[0], statement[1]], text: names.join(", ") }];
}

/** `stillUsed` are the uses of removed names that the migration leaves. */
export function editImports(file: FileToMigrate, added: NewImport[], stillUsed: Node[]): TextEdit[] {
  const isObsolete = ({ name, bind }: Imported) =>
    REMOVED_NAMES.includes(name) && !bind.variable.references.some((use) => stillUsed.includes(use));
  const imports = file.module.nodesOf("bind").flatMap((bind) => importedBy(bind) ?? []);
  return [...groupBy(imports, ({ statement }) => statement[0])].flatMap(([start, all]) => {
    const names = added.filter(({ beside }) => beside.statement[0] === start).map(({ name }) => name);
    return editStatement(file, all, all.filter(isObsolete), [...new Set(names)].sort());
  });
}
