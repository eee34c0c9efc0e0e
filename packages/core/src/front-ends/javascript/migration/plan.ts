// Migrates cards from the types of @a2a-js/sdk 0.x to those of 1.x: all of a card, or nothing.
import type * as t from "@babel/types";
import type { TextEdit } from "../../../edit/edits.ts";
import type { Language } from "../../code/language.ts";
import { CodeText } from "../../code/printer/code-text.ts";
import { styleOf } from "../../code/printer/style.ts";
import type { ObjectValue, Value } from "../../code/values.ts";
import type { FoundCard } from "../cards/find-cards.ts";
import { memberNamed } from "../cards/sdk-shapes.ts";
import { isAccess, nameOf, unwrap } from "../syntax/nodes.ts";
import { typeRenames } from "./annotations.ts";
import { addDemandedKeys, knownList, knownObject } from "./demanded-keys.ts";
import { migrateEndpoints } from "./endpoints.ts";
import { familiesOf } from "./parts.ts";
import { Obstacle, Rewrite } from "./rewrite.ts";
import { migrateRequirements, migrateSchemes } from "./security.ts";

export type Migration = { edits: TextEdit[] } | { obstacle: string };

const EXTENDED_CARD_FLAG = "supportsAuthenticatedExtendedCard";
const MOVED_KEYS = [
  "url",
  "preferredTransport",
  "additionalInterfaces",
  "protocolVersion",
  "security",
  EXTENDED_CARD_FLAG,
];
const RESHAPED_KEYS = ["capabilities", "securitySchemes", "skills"];

/** Refuses a card whose old shape the file's other code relies on. */
function checkUses({ module, root, uses }: FoundCard, { family }: Rewrite): void {
  if (uses.escapes) throw new Obstacle("it is handed to code that may read or change its old fields");
  if (root.isOpen) throw new Obstacle("a spread or a later change may give it further fields");
  if (!uses.copies.every((copy) => family.cards.some(({ node }) => node === copy)))
    throw new Obstacle("other code makes a copy of it");

  const read = uses.holders.flatMap((holder): t.Node | t.Node[] => {
    const { node, path } = holder;
    const parent = holder.module.parentOf(node);
    if (path.length > 0) return [];
    return node.type === "ObjectPattern" ? node.properties : isAccess(parent) && parent.object === node ? parent : [];
  });
  const used = [
    ...read.map(nameOf).filter((key) => MOVED_KEYS.includes(key ?? "")),
    ...uses.writes.map(({ node }) => nameOf(node)).filter((key) => RESHAPED_KEYS.includes(key ?? "")),
  ];
  if (used[0] !== undefined) throw new Obstacle(`other code uses its "${used[0]}"`);

  const signatures = memberNamed(root, "signatures")?.value;
  if (signatures && (signatures.kind !== "list" || signatures.elements.length > 0)) throw new Obstacle("it is signed");
  // The member that one of these replaces would come back.
  const replacing = root.members.find(({ key, keyPlace, ranges }) => {
    const property = module.propertyAt(keyPlace);
    return (
      MOVED_KEYS.includes(key) && !ranges && property && module.parentOf(property) === module.literalAt(root.place)
    );
  });
  if (replacing && family.cards.length === 1) throw new Obstacle(`"${replacing.key}" is set twice`);
}

/** A value that other code supplies is migrated with that code. One that is built on the spot would be left half done. */
const isSupplied = (value: Value | undefined): boolean =>
  value === undefined || (value.kind === "unknown" && !value.place.file.text.slice(...value.place.range).includes("{"));

function moveExtendedCardFlag(root: ObjectValue, rewrite: Rewrite): void {
  const flag = memberNamed(root, EXTENDED_CARD_FLAG);
  if (!flag) return;
  const from = rewrite.propertyOf(flag);
  rewrite.remove(from);
  if (!flag.value) return;

  const capabilities = memberNamed(root, "capabilities");
  if (!capabilities?.value) throw new Obstacle(`it has no "capabilities"`);
  const to = rewrite.propertyOf(capabilities);
  const [source, target] = [from, to].map((property) => rewrite.module.parentOf(property));
  const isInherited = target === rewrite.module.literalAt(root.place) && flag.value.kind === "scalar";
  if (source !== target && !isInherited)
    throw new Obstacle(`"${flag.key}" and "capabilities" are written in different objects`);
  if (capabilities.value.kind === "object" && memberNamed(capabilities.value, "extendedAgentCard")) {
    throw new Obstacle(`it has both "${flag.key}" and "extendedAgentCard"`);
  }

  const code =
    source !== target && flag.value.kind === "scalar" ? String(flag.value.value) : rewrite.codeOf(from.value);
  const literal = unwrap(to.value);
  if (literal.type === "ObjectExpression") rewrite.add(literal, "extendedAgentCard", code);
  else
    rewrite.change(to, { around: (inner) => rewrite.braces(`...${inner}`, rewrite.entry("extendedAgentCard", code)) });
}

function migrateCapabilities(root: ObjectValue, rewrite: Rewrite): void {
  const what = `"capabilities"`;
  const value = memberNamed(root, "capabilities")?.value;
  if (isSupplied(value)) return;
  const capabilities = knownObject(value, what);
  const history = memberNamed(capabilities, "stateTransitionHistory");
  if (history) rewrite.remove(rewrite.propertyOf(history));
  addDemandedKeys(capabilities, { kind: "capabilities", what }, rewrite);

  const extensions = memberNamed(capabilities, "extensions")?.value;
  for (const { value: extension } of isSupplied(extensions) ? [] : knownList(extensions, `"extensions"`).elements) {
    if (!isSupplied(extension))
      addDemandedKeys(knownObject(extension, "an extension"), { kind: "extension", what: "an extension" }, rewrite);
  }
}

function migrateSkills(root: ObjectValue, rewrite: Rewrite): void {
  const schemes = memberNamed(root, "securitySchemes")?.value;
  // Where there are schemes, a skill that cannot be seen may require one, under the key that 1.x ignores.
  const mayRequireSchemes = schemes !== undefined && knownObject(schemes, `"securitySchemes"`).members.length > 0;
  const isLeftAlone = (value: Value | undefined) => !mayRequireSchemes && isSupplied(value);
  const skills = memberNamed(root, "skills")?.value;
  for (const { value } of !skills || isLeftAlone(skills) ? [] : knownList(skills, `"skills"`).elements) {
    if (isLeftAlone(value)) continue;
    const skill = knownObject(value, "a skill");
    addDemandedKeys(skill, { kind: "skill", what: "a skill", ...migrateRequirements(skill, rewrite) }, rewrite);
  }
}

function migrateCard(card: FoundCard, rewrite: Rewrite): void {
  const { root, node } = card;
  checkUses(card, rewrite);
  migrateEndpoints(card, rewrite);
  migrateCapabilities(root, rewrite);
  moveExtendedCardFlag(root, rewrite);
  migrateSchemes(root, rewrite);
  migrateSkills(root, rewrite);
  const { given } = migrateRequirements(root, rewrite);
  // A card that is spread into this one brings the keys that this one does not write.
  const hasBase = rewrite.family.cards.some(({ uses }) => uses.copies.includes(node));
  const inherited = hasBase ? ["provider", "securitySchemes", "securityRequirements", "signatures"] : [];
  addDemandedKeys(
    root,
    { kind: "card", what: "it", given: [...given, ...inherited.filter((key) => !memberNamed(root, key))] },
    rewrite,
  );
}

/** The migration of each old card of a file. Cards with a part in common have the same one. */
export function planMigrations(old: FoundCard[], others: FoundCard[], language: Language): Map<FoundCard, Migration> {
  const migrations = new Map<FoundCard, Migration>();
  const [first] = old;
  if (!first) return migrations;
  const { module } = first;
  const code = new CodeText(module.file);
  const renames = typeRenames(module, code);

  for (const family of familiesOf(old, others)) {
    const style = styleOf((family.cards[0] ?? first).root, code, language);
    const rewrite = new Rewrite({ module, family, code, style, renames, isTypeScript: language.name === "TypeScript" });
    let migration: Migration;
    try {
      for (const card of family.cards) migrateCard(card, rewrite);
      migration = { edits: rewrite.toEdits() };
    } catch (error) {
      if (!(error instanceof Obstacle)) throw error;
      migration = { obstacle: error.message };
    }
    for (const card of family.cards) migrations.set(card, migration);
  }
  return migrations;
}
