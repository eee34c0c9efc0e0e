import type { Place, SourceProblem } from "../../contract/front-end.ts";
import { describeSdk, type ProjectSdk } from "../../sdk/project-sdk.ts";

/** For a card of SDK 0.x in a project whose requirement allows 1.x too. */
export function openRangeProblem(sdk: ProjectSdk, place: Place): SourceProblem {
  return {
    rule: "sdk-version",
    message:
      "This card is written for SDK 0.x, but {{sdk}} allows 1.x and no lock file holds it back, so a fresh install breaks it. Cap the range below 1, commit a lock file, or require 1.x and run --fix.",
    data: { sdk: describeSdk(sdk) },
    place,
  };
}
