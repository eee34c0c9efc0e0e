// The calls that open a port, and what their host and port have in common with a card's URLs.
import type { Listener, SharedSetting } from "../../../contract/wiring.ts";
import { memoize } from "../../../util/memoize.ts";
import { placeOf } from "../../tree/build.ts";
import { codeAt } from "../../tree/navigate.ts";
import type { CallNode, Node } from "../../tree/nodes.ts";
import type { Program } from "../program.ts";
import type { Evaluated, Pieces } from "../values/evaluated.ts";
import { Containers } from "./containers.ts";
import type { ServerCall, ServerParts } from "./parts.ts";
import { isSameSetting, SettingReader, type Setting } from "./settings.ts";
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
    return { place: placeOf(call), role: !listens?.port ? "host" : takesCalls ? "server" : "bystander", host, port };
  }

  /** Those that a container's command starts, where an environment variable gives them the card's host. */
  startedByContainer({ file: { path } }: Node): Listener[] {
    const isFromEnvironment = this.#holes.some((hole) => this.#settings.settingOf(hole)?.variables.length);
    const hosts = isFromEnvironment && path !== undefined ? this.#containersFor(path).hosts : [];
    return hosts.flatMap(({ variable = "", place }) => {
      const host = this.#shared(({ variables }) => variables.includes(variable), variable, path);
      return host ? { place, role: "host", host } : [];
    });
  }

  readonly #containersFor = memoize((path: string) => new Containers(path, this.program));

  /** The first slot that the call fills in counts, unless later code assigns it: `config.port = 1`. */
  #given(call: CallNode, slots: Slot[]): Listener["host"] {
    const isAssigned = this.parts.flow.usesOf(call).changes.some(({ key }) => slots.some(({ name }) => name === key));
    if (isAssigned) return undefined;
    const values = slots.flatMap((slot) => valueIn(call, slot, this.parts.evaluate) ?? []);
    const value = values.find(({ kind, node }) => kind !== "record" && node.kind !== "function");
    if (!value) return slots[0]?.otherwise;
    const setting = this.#holes.length > 0 ? this.#settings.settingOf(value) : undefined;
    if (!setting) return textOf(value);
    return this.#shared((other) => isSameSetting(setting, other), codeAt(value.node), call.file.path);
  }

  /** The setting of the card's URLs that passes a test. `code` names it where no variable or flag does. */
  #shared(isMeant: (setting: Setting) => boolean, code: string, path: string | undefined): SharedSetting | undefined {
    const uses = this.#holes.flatMap((hole) => {
      const setting = this.#settings.settingOf(hole);
      return setting && isMeant(setting) ? { hole, setting } : [];
    });
    // Each read of an environment variable has its own default, and it is the card's that clients get.
    const setting = uses[0]?.setting;
    if (!setting) return undefined;
    const { flags, variables, fallback } = setting;
    const name = variables[0] ?? flags[0];
    const inContainers = name === undefined || path === undefined ? [] : this.#containersFor(path).valuesOf(setting);
    const values = [
      ...(fallback ? [{ text: textOf(fallback), place: placeOf(fallback.node), from: "default" as const }] : []),
      ...inContainers.map(({ text, place }) => ({ text, place, from: "container" as const })),
    ];
    return { name: name ?? code, parts: uses.map(({ hole }) => placeOf(hole.node)), values };
  }
}
