// How the code around a card serves it. A front end states only what is certain, and leaves out the rest.
import type { CoreBinding } from "../spec/bindings.ts";
import type { Place } from "./place.ts";

/** The capabilities for which a server must be given something: a store, or a second card. */
export type SuppliedCapability = "pushNotifications" | "extendedAgentCard";

/** Where the SDK answers one binding for the card. */
export interface ServedBinding {
  place: Place;
  binding: CoreBinding;
  /** From the listener's root. None where it is not known. */
  path?: string;
  /** Set where a trailing slash more or less gets a redirect. */
  isSlashStrict?: boolean;
  /** Set where SDK 1.x serves it without the layer for v0.3: the argument that turns that layer on. */
  lacksCompat?: string;
}

export interface Routing {
  endpoints: ServedBinding[];
  /** The paths at and under which other code may answer. `""` covers all. */
  otherPaths: string[];
}

/** A setting that gives a listener its host or its port. */
export interface SharedSetting {
  /** As a user sets it: `HOST` or `--host`. */
  name: string;
  /** The parts of the card's URLs that take their text from it. See `StringPart`. */
  parts: Place[];
  /** What it is where nothing sets it, and what the project's container sets it to. */
  values: { text: string | undefined; from: "default" | "container"; place: Place }[];
}

export interface Listener {
  place: Place;
  /**
   * A `server` takes the card's calls. A `bystander` merely stands in one of that server's files, and may be a proxy.
   * Of a `host`, only the host counts.
   */
  role: "server" | "bystander" | "host";
  /** Each is missing where it is neither written out nor shared with the card. */
  host?: string | SharedSetting;
  port?: string | SharedSetting;
}

export interface Wiring {
  listeners: Listener[];
  /** The numbers in the project's container files, which may publish the server under another port. */
  containerPorts: string[];
  /** None where unseen code may add routes or move them. */
  routing?: Routing;
  /** The call that is not given what a capability needs, and the argument that would give it. */
  unsupplied: Partial<Record<SuppliedCapability, { place: Place; argument: string }>>;
  /** Set where the card's only route is `agent.json`. `sdk` names an SDK that is so old as to choose that path. */
  oldCardRoute?: { place: Place; sdk?: string };
}
