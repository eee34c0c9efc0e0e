// What the analysis must know of a language's SDK, web frameworks and settings libraries to tell how a card is served.
import type { SuppliedCapability } from "../../../contract/wiring.ts";
import type { CodeLanguage } from "../../../contract/code-languages.ts";
import type { TextFile } from "../../../contract/place.ts";
import type { CoreBinding } from "../../../spec/bindings.ts";

/** Where a call takes a value. `{ at: 0, keys: ["port"] }` is the `port` of `listen({ port })`. */
export interface Slot {
  name?: string;
  at?: number;
  keys?: string[];
  /** The object of a method, in place of an argument. */
  isObject?: true;
  /** An argument of the call that made the object of a method: the `port` of `Server(port=1).serve()`. */
  isOfMaker?: true;
  /** What the callee takes where the call gives nothing. */
  otherwise?: string;
}

export const OBJECT: Slot = { isObject: true };

export interface RouteRow {
  /** `other` is a route of the project's own, which may answer anything. */
  serves: CoreBinding | "card" | "other";
  /** Below the call's `prefix`. */
  path?: Slot;
  /** What turns on v0.3 in SDK 1.x, and how a message spells that. */
  compat?: Slot & { spelling: string };
}

/** A call that makes, joins or starts the parts of a server. The first row that matches decides. */
export interface ServerRow {
  /** As in `LibraryRow`. */
  function?: RegExp;
  method?: RegExp;
  card?: Slot;
  /** Set where the request handler gets the card only through this call. */
  handler?: Slot;
  /** Any one of the slots supplies the capability. A message gives the name of the first. */
  supplies?: Partial<Record<SuppliedCapability, Slot[]>>;
  routes?: RouteRow[];
  /** The routes, apps and middleware that it mounts. `rest` is every argument, of which the first may be a prefix. */
  mounts?: Slot[] | "rest";
  prefix?: Slot;
  /** The app that gets its routes, and that it returns. Without one, its result holds them. */
  into?: Slot;
  /** Set where its result can be listened on. */
  isApp?: true;
  /** With one of these arguments, its paths are not the ones that clients see. */
  rewrites?: Slot[];
  /** It opens a port for the app that it gets. Each list has the slots in which a value may come. */
  listens?: {
    host: Slot[];
    /** None for a call that only keeps the host for a later one. */
    port?: Slot[];
    /** A string that stands for the app: `"main:app"`. */
    appName?: Slot;
  };
}

/** How a program takes settings. Each pattern matches a path of installed code, as in `LibraryRow`. */
export interface SettingsTable {
  /** The object whose members are the environment's variables. */
  environment: RegExp;
  /** The functions that give their argument in another type. */
  conversions: RegExp;
  /** The object whose members are the parsed flags. */
  flags?: RegExp;
  /** The calls that declare a flag, or read a variable. Their other strings name the flag. */
  declarations: { function: RegExp; fallback: Slot; variable?: Slot }[];
  /** The key under which a settings class has the prefix of its variables. */
  prefixKey?: string;
}

/** How a container's command leads to a source file. */
interface ProjectTable {
  /** Matches the names of the files that mark a project's root. */
  manifest: RegExp;
  /** The file that runs where a command names its folder, without its extension. */
  entryName: string;
  /** The commands that a manifest installs, each with its module. */
  scriptsIn?: (manifest: TextFile) => [string, string][];
}

export interface ServerTable {
  sdk: CodeLanguage;
  rows: readonly ServerRow[];
  /** Matches the last name of each callee that `listens`. */
  listenerNames: RegExp;
  /** The members under which an app keeps its routes. */
  ownRoutes?: RegExp;
  /** The members of a part that add no route. */
  inertMembers: RegExp;
  /** The paths of the middleware and the functions that neither answer an A2A call nor move it. */
  inertCode: RegExp;
  isSlashStrict?: true;
  settings: SettingsTable;
  project: ProjectTable;
}
