import type { CardSource, Observation, Printed } from "../../contract/front-end.ts";
import type { Place } from "../../contract/place.ts";
import type { Wiring } from "../../contract/wiring.ts";
import type { Edit } from "../../edit/edits.ts";
import type { JsonDocument } from "../../json/document.ts";
import type { Located } from "../../json/located.ts";
import type { Range } from "../../json/range.ts";
import { rangeOf } from "../../json/tree.ts";
import { resolveEscapes } from "../../json/unescaped.ts";
import { FIELDS } from "../../spec/fields.ts";
import { OLD_FIELDS } from "../../spec/old-fields.ts";
import type { Target } from "../../spec/versions.ts";
import type { CodeCard } from "./language.ts";
import { printEdits } from "./printer/print-edits.ts";
import type { PrintContext } from "./printer/repair.ts";
import { codeAt } from "../tree/navigate.ts";
import type { ServedCard } from "./served-card.ts";
import type { Value } from "./values.ts";

const FIELD_NAMES = new Set([...Object.values(FIELDS), ...Object.values(OLD_FIELDS)].flatMap(Object.keys));

/** `AgentSkill` for a call, and the opening bracket for a literal. */
function openingOf(value: Value): Place {
  const { file, range } = value.place;
  if (value.kind === "scalar" || value.kind === "unknown") return value.place;
  const start = value.brackets?.[0] ?? range[0];
  return { file, range: (value.kind === "object" ? value.head : undefined) ?? [start, start + 1] };
}

/** A card that a program builds. */
export class CodeCardSource implements CardSource {
  readonly document: JsonDocument;
  readonly layout: Target | undefined;
  readonly oldSdk: string | undefined;
  readonly framework: string | undefined;
  readonly observations: readonly Observation[] | undefined;

  constructor(
    { layout, oldSdk, framework, observations }: CodeCard,
    readonly name: string | undefined,
    readonly unknowns: ServedCard,
    readonly wiring: Wiring | undefined,
    private readonly printContext: PrintContext,
  ) {
    this.document = unknowns.document;
    this.layout = layout;
    this.oldSdk = oldSdk;
    this.framework = framework;
    this.observations = observations;
  }

  placeOf(at: Located | undefined, mark?: "key" | Range): Place {
    if (!at) return openingOf(this.unknowns.root);
    const { value, keyPlace } = this.unknowns.entryAt(at);
    if (mark === undefined) return value.place;
    if (mark === "key") return keyPlace ?? openingOf(value);
    const isInKey = mark[0] < rangeOf(this.document.tree.valueOf(at))[0];
    return this.#narrow((isInKey ? keyPlace : undefined) ?? value.place, mark);
  }

  print(edits: readonly Edit[]): Printed {
    return printEdits(edits, this.unknowns, this.printContext);
  }

  respell(text: string, at: Located | undefined): string {
    const around = [this.unknowns.root, ...(at?.trail ?? []).map((node) => this.unknowns.entryAt(node).value)];
    const spell = around.flatMap((value) => (value.kind === "object" ? (value.spell ?? []) : [])).at(-1);
    if (!spell) return text;
    const respell = (path: string) => path.replace(/\w+/g, (name) => (FIELD_NAMES.has(name) ? spell(name) : name));
    return text.replace(/"[a-z][a-zA-Z\d.]*"/g, respell);
  }

  noteOn(at: Located): string | undefined {
    return this.unknowns.entryAt(at).note;
  }

  /** The marked characters where the code has them as they are served, and else the whole expression. */
  #narrow(place: Place, mark: Range): Place {
    const marked = resolveEscapes(this.document.text.slice(...mark));
    const code = codeAt(place);
    const index = code.indexOf(marked);
    if (marked === "" || index === -1 || index !== code.lastIndexOf(marked)) return place;
    const start = place.range[0] + index;
    return { file: place.file, range: [start, start + marked.length] };
  }
}
