// The config schema lists these, so this file is loaded at every start: keep it plain data.

/** Worst first. */
export const LEVELS = ["breaking", "risky", "compatible"] as const;
export type ChangeLevel = (typeof LEVELS)[number];

/** The part of a semantic `version` to raise, largest first. */
export const BUMPS = ["major", "minor", "patch", "none"] as const;
export type Bump = (typeof BUMPS)[number];

interface ChangeKind {
  id: string;
  level: ChangeLevel;
  /** The version bump for this change, by default `minor`. A breaking change always gets `major`. */
  bump?: Bump;
  summary: string;
}

const KINDS = [
  { id: "card-removed", level: "breaking", summary: "The card is deleted." },
  { id: "interface-removed", level: "breaking", summary: "A binding is no longer offered at a protocol version." },
  {
    id: "top-level-url-removed",
    level: "breaking",
    summary:
      "The top-level `url` or an entry of `additionalInterfaces`, which v0.3 clients read, is gone. Only risky where it offered no 0.x.",
  },
  { id: "skill-removed", level: "breaking", summary: "No skill has this `id` any more." },
  { id: "input-mode-removed", level: "breaking", summary: "A skill no longer accepts a media type." },
  { id: "output-mode-removed", level: "breaking", summary: "A skill no longer produces a media type." },
  { id: "capability-removed", level: "breaking", summary: "A capability is turned off." },
  { id: "extension-required", level: "breaking", summary: "An extension is newly required." },
  { id: "authentication-added", level: "breaking", summary: "The card or a skill no longer takes anonymous calls." },
  { id: "requirement-removed", level: "breaking", summary: "One way to authenticate is no longer accepted." },
  { id: "requirement-tightened", level: "breaking", summary: "One way to authenticate needs another scheme or scope." },
  { id: "scheme-redefined", level: "breaking", summary: "A required scheme now stands for other credentials." },

  { id: "url-changed", level: "risky", summary: "A binding is no longer served at one of its URLs." },
  {
    id: "tenant-changed",
    level: "risky",
    summary: "An interface has another `tenant`, or one of its tenants is gone.",
  },
  { id: "preferred-interface-changed", level: "risky", summary: "Clients are sent to another interface first." },
  { id: "extension-removed", level: "risky", summary: "An extension is no longer supported." },
  { id: "extension-params-changed", level: "risky", summary: "An extension has other `params`." },
  { id: "authentication-dropped", level: "risky", summary: "The card or a skill now takes anonymous calls." },
  { id: "scheme-renamed", level: "risky", summary: "A scheme has a new name and the same definition." },
  {
    id: "effect-unknown",
    level: "risky",
    summary: "The cards do not tell who is affected, as where a changed value is malformed.",
  },
  { id: "provider-changed", level: "risky", summary: "The provider has another name or URL, or is gone." },
  { id: "signatures-removed", level: "risky", bump: "none", summary: "The card is no longer signed." },
  { id: "version-unchanged", level: "risky", bump: "none", summary: "The content changed and `version` did not." },

  { id: "card-added", level: "compatible", bump: "none", summary: "The card is new." },
  { id: "interface-added", level: "compatible", summary: "An interface, or the top-level `url`, is new." },
  {
    id: "interfaces-reordered",
    level: "compatible",
    bump: "patch",
    summary: "The interfaces after the preferred one are in another order.",
  },
  { id: "skill-added", level: "compatible", summary: "A skill is new." },
  { id: "input-mode-added", level: "compatible", summary: "A skill accepts another media type." },
  { id: "output-mode-added", level: "compatible", summary: "A skill produces another media type." },
  { id: "capability-added", level: "compatible", summary: "A capability is turned on." },
  { id: "extension-added", level: "compatible", summary: "An optional extension is new." },
  { id: "extension-optional", level: "compatible", summary: "An extension is no longer required." },
  { id: "requirement-loosened", level: "compatible", summary: "Credentials that were not enough now are." },
  { id: "scheme-added", level: "compatible", summary: "A scheme, or one of its OAuth flows, is new." },
  {
    id: "scheme-removed",
    level: "compatible",
    bump: "patch",
    summary: "A scheme or a flow is gone. Any caller that loses access is reported with the requirement.",
  },
  {
    id: "details-changed",
    level: "compatible",
    bump: "patch",
    summary: "Wording, tags, examples, links, or other values that decide no call.",
  },
  {
    id: "signatures-changed",
    level: "compatible",
    bump: "none",
    summary: "The card is newly signed, or signed again.",
  },
  { id: "version-changed", level: "compatible", bump: "none", summary: "The card has another `version`." },
] as const satisfies readonly ChangeKind[];

export type ChangeId = (typeof KINDS)[number]["id"];

/** Changes of one level are listed in this order. */
export const CHANGE_KINDS: readonly (ChangeKind & { id: ChangeId })[] = KINDS;
