import type { JsonDocument } from "../json/document.ts";
import type { Probes } from "./probe.ts";
import type { PlaceInRepository } from "./repository.ts";

/** How a server delivered a card. A header that it did not send is null. */
export interface Delivery {
  /** The URL that was asked for, without its query. */
  url?: string;
  contentType: string | null;
  cacheControl: string | null;
  etag: string | null;
  /** Whether it sent the whole card again when asked with `If-None-Match`. */
  ignoresEtag?: boolean;
  /** Where the redirects ended, if there were any. */
  redirectedTo?: string;
  /** The answer to a further request with `origin` as its `Origin` header. None if that request failed. */
  cors?: { origin: string; allowOrigin: string | null; allowCredentials: boolean };
}

/** What a host knows about where a card came from. */
export interface CardOrigin {
  /** Relative to the config file's folder, with forward slashes. */
  path?: string;
  /** Whether a search found the file, rather than a person naming it. */
  isDiscovered?: boolean;
  /** Set for `.well-known/agent.json` only: whether `agent-card.json` stands beside it. */
  hasCurrentNameBeside?: boolean;
  /** Set for a card that was fetched from a URL. */
  served?: Delivery;
  /** What the running agent answered, if the host was told to ask it. */
  probes?: Probes;
  /** Where to find the files around it: manifests, lock files and imports. None for a URL or standard input. */
  repository?: PlaceInRepository;
}

/** Whether a document that is no card may be passed over: valid JSON that a search found under the name `agent.json`. */
export const mayBeForeign = ({ root }: JsonDocument, file: CardOrigin): boolean =>
  root !== undefined && file.isDiscovered === true && file.hasCurrentNameBeside !== undefined;
