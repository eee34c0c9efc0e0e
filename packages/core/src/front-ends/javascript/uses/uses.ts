// What code does with a list or an object after it is written.
import type * as t from "@babel/types";
import type { Definitions } from "../names/definitions.ts";
import type { Site } from "../names/module.ts";
import type { Modules } from "../names/modules.ts";
import type { External } from "../names/packages.ts";
import type { Access } from "../syntax/nodes.ts";

/** The step to any entry of a list, or to a computed key. */
export const ANY = 0;
/** The step to what a function returns. */
export const RESULT = 1;

/** The way from an expression to the followed value. From `{ cards: [card] }` to `card`, it is `["cards", ANY]`. */
export type Path = readonly (string | typeof ANY | typeof RESULT)[];

export interface Holder extends Site {
  path: Path;
}

export interface Uses {
  /** The expressions, patterns and functions that hold the value, the nearest first. */
  holders: Holder[];
  /** Each `value.key = …` and `delete value.key`. */
  writes: Site<Access>[];
  /** The key of each `value.key` that is read. */
  reads: Set<string | undefined>;
  /** The functions of the SDK that are given the value itself. */
  sdkCallees: External[];
  /** The objects, patterns and calls that make a copy of it. */
  copies: t.Node[];
  /** Set where entries are appended. */
  grows?: boolean;
  /** Set where code that cannot be seen or understood may change it in any way. */
  escapes?: boolean;
  /** Set where other files can reach it by a name of its own. */
  isPublic?: boolean;
  isServed?: boolean;
  isLogged?: boolean;
  /** Set where a function of the repository is given it. */
  isArgument?: boolean;
}

/** The search for the uses of one list or object. */
export interface Trace {
  literal: Site;
  uses: Uses;
  modules: Modules;
  definitions: Definitions;
  /** Notes an expression that holds the value. */
  hold(holder: Holder): void;
  /** Notes a name, a pattern or an access that is assigned something that holds the value. */
  assign(target: Holder): void;
}

/** Whether reading a key is the first step of a path. A computed key may be any. */
export const leadsTo = ([step]: Path, key: string | undefined): boolean =>
  step === ANY ? key !== "length" : typeof step === "string" && (key === undefined || key === step);
