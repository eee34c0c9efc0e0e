import type { CardOrigin } from "./card-origin.ts";
import type { CardSource, FrontEnd } from "./front-end.ts";
import type { Problem } from "./rule.ts";

/** Whether the earlier version of a card had a problem too. Each earlier problem answers for only one. */
export type OldProblemTest = (rule: string, problem: Problem) => boolean;

/** A file as a host hands it to the engine. */
export interface CardFile extends CardOrigin {
  /** What reads the file. Without one, it is read as one card in JSON. */
  frontEnd?: FrontEnd;
  /** Set where only new findings count. It gives a fresh test for one of the file's cards. */
  oldProblemsOf?: (card: CardSource, index: number) => OldProblemTest;
}
