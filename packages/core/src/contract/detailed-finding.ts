import type { TextEdit } from "../edit/edits.ts";
import type { Position } from "../json/range.ts";
import type { Finding } from "./finding.ts";
import type { PrintObstacle } from "./front-end.ts";
import type { TextFile } from "./place.ts";

/** Why a fix with one right result is not applied. */
export type HoldReason =
  | PrintObstacle
  | "shared"
  | "unsearched"
  | "damaged"
  | "suppressed"
  | "unknown"
  | "size"
  | "unstatedTarget"
  | "client"
  | "signature";

/** A finding with what a host needs to show it and repair it. Its position is in the linted file. */
export interface DetailedFinding extends Finding {
  /** Which of its rule's messages this is. Reports fold the findings of one kind. */
  kind: string;
  /** None where the message is not the rule's template filled with `data`. */
  messageId: string | undefined;
  data: Record<string, string>;
  fix: TextEdit | undefined;
  suggestions: { description: string; fix: TextEdit }[];
  /** `explanation` is a sentence. */
  heldBack?: { reason: HoldReason; explanation: string };
  /** What is left to do once the fix is applied, as a sentence. */
  afterFix?: string;
  /** Set where the value is written in a file that the linted one imports. */
  imported?: { file: TextFile; position: Position };
}

/** The message, followed by the reason where a fix is held back. */
export const fullMessageOf = ({ message, heldBack }: DetailedFinding): string =>
  heldBack ? `${message} ${heldBack.explanation}` : message;
