// The calls that open a port, and what their host and port have in common with a card's URLs.
import type { Listener, SharedSetting } from "../../../contract/wiring.ts";
import { placeOf } from "../../tree/build.ts";
import { codeAt } from "../../tree/navigate.ts";
import type { CallNode } from "../../tree/nodes.ts";
import type { Program } from "../program.ts";
import type { Evaluated, Pieces } from "../values/evaluated.ts";
import { containerValuesOf } from "./containers.ts";
import type { ServerCall, ServerParts } from "./parts.ts";
import { isSameSetting, SettingReader } from "./settings.ts";
import { textOf, valueIn } from "./slots.ts";
import type { Slot } from "./table.ts";

/** The unknown pieces that no other adjoins, and that are therefore a part of their own. */
const holesIn = (pieces: Pieces): Evaluated[] =>
  pieces.filter((_, at) => [-1, 0, 1].every((step) => (pieces[at + step]?.kind === "unknown") === (step === 0)));

export class ListenerReader {
  readonly #settings: SettingReader;
  readonly #holes: Evaluated[];

  constructor(
    urls: readonly Evaluated[],
    private readonly parts: ServerParts,
    private readonly program: Program,
  ) {
    this.#settings = new SettingReader(parts);
    this.#holes = urls.flatMap((url) => (url.kind === "unknown" ? holesIn(url.pieces ?? []) : []));
  }

  read({ call, row: { listens } }: ServerCall, takesCalls: boolean): Listener {
    const [host, port] = [listens?.host, listens?.port].map((slots) => this.#given(call, slots ?? []));
    return { place: placeOf(call), takesCalls, host, port };
  }

  /** The first slot that the call fills in counts. */
  #given(call: CallNode, slots: Slot[]): Listener["host"] {
    const values = slots.flatMap((slot) => valueIn(call, slot, this.parts.evaluate) ?? []);
    const value = values.find(({ kind, node }) => kind !== "record" && node.kind !== "function");
    return value ? (textOf(value) ?? this.#shared(value, call)) : slots[0]?.otherwise;
  }

  #shared(value: Evaluated, call: CallNode): SharedSetting | undefined {
    const setting = this.#holes.length > 0 ? this.#settings.settingOf(value) : undefined;
    const uses = (setting ? this.#holes : []).flatMap((hole) => {
      const used = this.#settings.settingOf(hole);
      return setting && used && isSameSetting(setting, used) ? { hole, used } : [];
    });
    // Each read of an environment variable has its own default, and it is the card's that clients get.
    const used = uses[0]?.used;
    if (!used) return undefined;
    const { flags, variables, fallback } = used;
    const [text, { path }] = [fallback && textOf(fallback), call.file];
    const inContainers = path === undefined ? [] : containerValuesOf(used, path, this.program);
    return {
      name: variables[0] ?? flags[0] ?? codeAt(value.node),
      parts: uses.map(({ hole }) => placeOf(hole.node)),
      values: [
        ...(fallback && text !== undefined ? [{ text, from: "default" as const, place: placeOf(fallback.node) }] : []),
        ...inContainers.map((given) => ({ ...given, from: "container" as const })),
      ],
    };
  }
}
