import type { Observation } from "../../../contract/front-end.ts";
import type { Place } from "../../../contract/place.ts";
import { spliceCode } from "../../../edit/edits.ts";
import { fieldWithSynonym } from "../../../model/misnamed-keys.ts";
import type { ProjectSdk } from "../../../sdk/project-sdk.ts";
import type { FieldType, Kind } from "../../../spec/fields.ts";
import { fieldsOf } from "../../../spec/vocabulary.ts";
import { nearMiss } from "../../../text/nearest.ts";
import { fold } from "../../../text/words.ts";
import type { Member, ObjectValue, Value } from "../../code/values.ts";
import { codeAt, entriesOf, keyOf, lastNameOf } from "../../tree/navigate.ts";
import {
  entryFor,
  isNothing,
  type Evaluated,
  type Entry,
  type EvaluatedRecord,
  type EvaluatedScalar,
} from "../../analysis/values/evaluated.ts";
import type { WireBuilder } from "../../code/wire.ts";
import {
  CLASS_NAMES,
  fieldNamed,
  FIELDS_OF_CLASS,
  nameOf,
  FIRST_RELEASES,
  FIRST_WITH_SNAKE_CASE,
  isCompat,
  OLD_MTLS_CLASS,
  sdkClassOf,
  keywordFor,
  type Generation,
} from "./classes.ts";
import { fallsToMutualTls, oldSchemeTypeOf, schemeTypeOfClass, unwrapOldScheme } from "./old-schemes.ts";
import type { EntryNode } from "../../tree/nodes.ts";

export interface SdkRelease {
  generation: Generation;
  /** Set where the project says which release of that generation it installs. */
  sdk: ProjectSdk | undefined;
}

/** The text that pydantic takes for a boolean. */
const TRUE = /^(?:1|on|t|true|y|yes)$/i;
const FALSE = /^(?:0|off|f|false|n|no)$/i;

/** Whether it comes from `card.version = x`, and from no argument. */
export const isAssigned = ({ node, isInherited }: Entry): boolean => !node && !isInherited;

/** The keyword argument whose value an assignment replaces. */
export const replacedKeyword = ({ node }: EvaluatedRecord, { key }: Entry): EntryNode | undefined =>
  node.kind === "call" ? entriesOf(node).find((keyword) => keyOf(keyword) === key) : undefined;

function isEmptyValue(value: Evaluated): boolean {
  if (value.kind === "list") return value.items.length === 0 && !value.isOpen;
  return value.kind === "scalar" && value.value === "";
}

/** Does with the arguments of the SDK's constructors what one release does, and notes what it refuses or misreads. */
export class SdkArguments {
  readonly observations: Observation[] = [];
  readonly #isOld: boolean;
  readonly #isCamelCaseOnly: boolean;

  constructor(
    private readonly wire: WireBuilder,
    private readonly release: SdkRelease,
  ) {
    this.#isOld = release.generation === "0.x";
    this.#isCamelCaseOnly = release.sdk?.isBefore(FIRST_WITH_SNAKE_CASE) ?? false;
  }

  object(object: EvaluatedRecord, kind: Kind): ObjectValue {
    const [positional] = object.positional;
    if (positional?.node) this.#report(positional.node, "positional", { class: CLASS_NAMES[kind] });
    if (!this.#isOld) this.#checkConstruction(object, kind);

    const members = new Map<string, Member>();
    let lacksMeantField = false;
    for (const entry of object.entries) {
      const member = this.#member(object, entry, kind);
      // Of two spellings of one field, pydantic takes the camelCase one.
      if (member && (!members.has(member.key) || entry.key === member.key)) members.set(member.key, member);
      lacksMeantField ||= !member;
    }
    const usesCamelCase = this.#isCamelCaseOnly || (this.#isOld && object.entries.some(({ key }) => /[A-Z]/.test(key)));
    const converted = this.wire.object(object, [...members.values()]);
    const spell = usesCamelCase ? (name: string) => (name === "in" ? keywordFor(name) : name) : keywordFor;
    return { ...converted, isOpen: converted.isOpen || lacksMeantField, isTyped: true, spell };
  }

  /** A protobuf message has no subclass, and none of pydantic's class methods. */
  #checkConstruction(object: EvaluatedRecord, kind: Kind): void {
    const key = lastNameOf(object.node.kind === "call" ? object.node.callee : undefined) ?? "";
    const data = { key, class: CLASS_NAMES[kind] };
    if (object.type?.class) this.#report(nameOf(object), "subclass", data);
    else if (key === "model_validate" || key === "parse_obj") this.#report(nameOf(object), "lackingAttribute", data);
  }

  /** None for a keyword that has been reported, and whose meaning is not known. */
  #member(object: EvaluatedRecord, given: Entry, kind: Kind): Member | undefined {
    const keyword = object.type && isAssigned(given) ? replacedKeyword(object, given) : given.node;
    const entry = keyword?.kind === "entry" ? { ...given, keyNode: keyword.key } : given;
    const { generation, sdk } = this.release;
    const fields = FIELDS_OF_CLASS[generation](kind);
    const field = fieldNamed(fields, entry.key);
    const type = field === undefined ? undefined : fields.get(field);
    // An attribute that a message lacks is reported with the code around the card.
    const isAttribute = !this.#isOld && object.type !== undefined && isAssigned(entry) && !keyword;
    if (isAttribute && (field === undefined || keywordFor(field) !== entry.key)) return undefined;
    if (field === undefined || !type) return this.#stray(object, entry, kind);

    const { value } = entry;
    const firstRelease = FIRST_RELEASES[kind]?.[field];
    if (firstRelease !== undefined && sdk?.isBefore(firstRelease) && !isNothing(value)) {
      this.#report(entry.keyNode, "tooNew", { key: entry.key, firstRelease });
    } else this.#checkSpelling(object, entry, field);

    const isUnset =
      isNothing(value) || (!this.#isOld && fieldsOf(kind)[field]?.presence === "plain" && isEmptyValue(value));
    return this.wire.member(object, entry, field, isUnset ? undefined : this.#value(value, type, field));
  }

  #checkSpelling(object: EvaluatedRecord, entry: Entry, field: string): void {
    const snake = keywordFor(field);
    const accepted = !this.#isOld ? [snake] : this.#isCamelCaseOnly ? [field] : [snake, field];
    const [name = snake] = accepted;
    if (accepted.includes(entry.key) || (this.#isOld && isNothing(entry.value))) return;
    const isTaken = object.entries.some(({ key }) => accepted.includes(key));
    // `in` is a reserved word, and every release reads `in_` for it.
    if (field === "in" && entry.key === snake) return;
    const canRename = entry.keyNode.file === this.wire.linted && entry.keyNode.kind === "literal" && !isTaken;
    const fix = canRename
      ? [spliceCode({ range: entry.keyNode.range, text: codeAt(entry.keyNode).replace(entry.key, name) })]
      : undefined;
    // The keys of a dict may have other readers. A keyword has only the constructor.
    const isOfDict = entry.node?.parent?.kind === "record";
    const dependent = fix && isOfDict ? this.wire.dependents.ofKey(object, entry.key) : undefined;
    const message = this.#isOld ? "droppedSpelling" : "refusedSpelling";
    this.#report(entry.keyNode, message, { key: entry.key, name }, { fix, dependent });
  }

  #stray(object: EvaluatedRecord, entry: Entry, kind: Kind): Member | undefined {
    const { key, keyNode, value } = entry;
    const data = { key, class: CLASS_NAMES[kind] };
    if (this.#isOld) {
      const isNew = fieldNamed(FIELDS_OF_CLASS["1.x"](kind), key) !== undefined;
      if (isNothing(value)) return this.wire.member(object, entry, key, undefined);
      // The rules on unknown and obsolete fields say the right thing of any other: no client sees it.
      if (!isNew)
        return this.wire.member(
          object,
          entry,
          key,
          value.kind === "record" ? this.wire.keywords(value) : this.wire.plain(value),
        );
      this.#report(keyNode, "droppedField", data);
      return undefined;
    }
    const isOldField = fieldNamed(FIELDS_OF_CLASS["0.x"](kind), key) !== undefined || fold(key) === "authentication";
    const fields = [...FIELDS_OF_CLASS["1.x"](kind).keys()];
    const synonym = fields.find((field) => field === fieldWithSynonym(key, kind));
    const name = synonym === undefined ? nearMiss(key, fields.map(keywordFor)) : keywordFor(synonym);
    if (isOldField) this.#report(keyNode, "oldKeyword", data);
    else if (name === undefined) this.#report(keyNode, "unknownKeyword", data);
    else this.#report(keyNode, "misspelledKeyword", { ...data, name });
    return undefined;
  }

  #value(value: Evaluated, type: FieldType, field: string): Value {
    if (value.kind === "scalar") return this.#scalar(value, type);
    if (typeof type === "string") return this.wire.plain(value);
    if ("list" in type && value.kind === "list")
      return this.wire.list(value, (item) => this.#value(item, type.list, field));
    if ("object" in type)
      return this.#isOld && type.object === "scheme"
        ? this.#oldScheme(value)
        : this.#instance(value, type.object, field);
    if (value.kind !== "record") return this.wire.plain(value);
    if ("map" in type && !value.type) {
      return { ...this.wire.dict(value, (entry) => this.#value(entry.value, type.map, field)), isTyped: true };
    }
    if (sdkClassOf(value))
      this.#report(nameOf(value), "notAContainer", {
        key: keywordFor(field),
        container: "map" in type ? "dict" : "list",
      });
    return this.wire.plain(value);
  }

  #scalar(scalar: EvaluatedScalar, type: FieldType): Value {
    const text = String(scalar.value);
    const isCoerced =
      type === "boolean" && (this.#isOld || typeof scalar.value === "number") && (TRUE.test(text) || FALSE.test(text));
    return this.wire.plain(isCoerced ? { ...scalar, value: TRUE.test(text) } : scalar);
  }

  #instance(value: Evaluated, kind: Kind, field: string): Value {
    const expected = CLASS_NAMES[kind];
    if (kind === "scopeList" && value.kind === "list") return this.#refuse(value, value.node, "bareScopes");
    if (value.kind !== "record") return this.wire.plain(value);
    const actual = sdkClassOf(value);
    if (value.type && !actual) return this.wire.unknown(value);
    if (!this.#isOld && isCompat(value)) return this.#refuse(value, nameOf(value), "compatClass", { expected });

    if (kind === "scheme" && (schemeTypeOfClass(value) ?? unwrapOldScheme(value) ?? entryFor(value, "type"))) {
      const inner = unwrapOldScheme(value) ?? value;
      const wrapper =
        (inner.kind === "record" ? oldSchemeTypeOf(inner)?.wrapper : undefined) ?? "httpAuthSecurityScheme";
      return this.#refuse(value, nameOf(value), "unwrappedScheme", { wrapper: keywordFor(wrapper) });
    }
    if (kind === "requirement" && !value.type && value.entries.length > 0 && !entryFor(value, "schemes")) {
      return this.#refuse(value, value.node, "bareRequirement");
    }
    // The old name of that class is reported where it is imported.
    const isMeant = actual === expected || (actual === OLD_MTLS_CLASS && kind === "mtlsScheme");
    if (actual === undefined || isMeant) return this.object(value, kind);
    return this.#refuse(value, nameOf(value), "wrongClass", { key: keywordFor(field), expected, actual });
  }

  /** A scheme of 0.x is flat, and its class supplies `type`. */
  #oldScheme(written: Evaluated): Value {
    const value = unwrapOldScheme(written) ?? written;
    if (value.kind !== "record") return this.wire.plain(value);
    if (fallsToMutualTls(value)) {
      const message = this.release.sdk?.isBefore("0.3.0") ? "refusedScheme" : "mutualTls";
      return this.#refuse(value, value.entries[0]?.keyNode ?? value.node, message);
    }
    const type = oldSchemeTypeOf(value);
    if (!type) return this.wire.plain(value);
    const scheme = this.object(value, type.kind);
    if (entryFor(value, "type")) return scheme;
    const supplied: Member = {
      key: "type",
      value: { kind: "scalar", value: type.name, place: nameOf(value) },
    };
    return { ...scheme, members: [supplied, ...scheme.members] };
  }

  #refuse(value: Evaluated, place: Place, kind: Observation["kind"], data?: Observation["data"]): Value {
    this.#report(place, kind, data);
    return this.wire.unknown(value);
  }

  #report(place: Place, kind: Observation["kind"], data?: Observation["data"], more?: Partial<Observation>): void {
    this.observations.push({ kind, place, data, ...more });
  }
}
