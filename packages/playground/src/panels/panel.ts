import type { Child } from "../dom.ts";

export interface Panel {
  /** A count, shown beside the tab's name. */
  badge?: string;
  content: Child[];
}
