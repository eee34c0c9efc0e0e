import type { Place, SourceProblem } from "../../contract/front-end.ts";
import { describeSdk, type ProjectSdk } from "../../sdk/project-sdk.ts";
import type { CodeCard } from "../code/language.ts";
import { writtenLayout } from "../code/own-type.ts";
import { openRangeProblem } from "../code/sdk-version.ts";
import type { ObjectValue } from "../code/values.ts";
import type { FoundCard } from "./cards/find-cards.ts";
import type { Migration } from "./migration/plan.ts";
import { fromSdk0, fromSdk1, memberNamed } from "./cards/sdk-shapes.ts";

/** The key that shows a card's generation, or else its opening brace. */
function placeOfKey(root: ObjectValue, key: string): Place {
  const { file, range } = root.place;
  const written = memberNamed(root, key)?.keyPlace;
  const isInside = written?.file === file && written.range[0] > range[0] && written.range[1] < range[1];
  return isInside ? written : { file, range: [range[0], range[0] + 1] };
}

function tooNewProblem(root: ObjectValue, sdk: ProjectSdk): SourceProblem {
  return {
    rule: "sdk-usage",
    message: `This card is written for SDK 1.x, but the project installs {{sdk}}, which speaks only A2A 0.3 and knows no "supportedInterfaces". Require 1.x, or give the card a "url".`,
    data: { sdk: describeSdk(sdk) },
    place: placeOfKey(root, "supportedInterfaces"),
  };
}

function tooOldProblem(root: ObjectValue, sdk: ProjectSdk, migration: Migration): SourceProblem {
  const cause = `This card is written for SDK 0.x, but the project requires {{sdk}}, whose server and clients need "supportedInterfaces".`;
  const problem = { rule: "sdk-usage", place: placeOfKey(root, "url") };
  if ("obstacle" in migration) {
    const data = { sdk: describeSdk(sdk), obstacle: migration.obstacle };
    return { ...problem, message: `${cause} Migrate it by hand, since {{obstacle}}.`, data };
  }
  return {
    ...problem,
    message: `${cause} Migrate it to the types of 1.x.`,
    data: { sdk: describeSdk(sdk) },
    fix: migration.edits,
    afterFix:
      "The card is migrated to @a2a-js/sdk 1.x. The rest of the program has its own migration: see the SDK's migration guide.",
  };
}

/** The card type had no `protocolVersion` before 0.3, so its author cannot add one. */
function withUnstatedVersion(root: ObjectValue): ObjectValue {
  if (memberNamed(root, "protocolVersion")) return root;
  const value = { kind: "scalar", value: "0.2", place: placeOfKey(root, "protocolVersion") } as const;
  return { ...root, members: [...root.members, { key: "protocolVersion", value }] };
}

export const isWrittenForSdk0 = ({ form, root }: FoundCard): boolean => form === "sdk" && writtenLayout(root) === "0.3";

/**
 * A card of the SDK's type. A mismatch with the project's SDK is one problem, and the rules then hold the card to the
 * generation that it is written in.
 */
export function sdkCard(card: FoundCard, sdk: ProjectSdk | undefined, migration: Migration | undefined): CodeCard {
  const { root } = card;
  const layout = writtenLayout(root) ?? (sdk?.generation === "1.x" ? "1.0" : "0.3");
  if (layout !== "0.3") {
    const isTooNew = layout === "1.0" && sdk?.generation === "0.x" && !sdk.staleLock && !root.isOpen;
    return { root: fromSdk1(root), layout, problems: isTooNew ? [tooNewProblem(root, sdk)] : [] };
  }

  const old = { root: fromSdk0(sdk?.isBefore("0.3.0") ? withUnstatedVersion(root) : root), layout };
  // What a card does not show may be "supportedInterfaces". Its own "url" shows the old type, where a compiler checks.
  const isCertain = isWrittenForSdk0(card) && (!root.isOpen || card.isAnnotated);
  if (!sdk || sdk.generation === "0.x" || !isCertain) return old;
  return {
    ...old,
    problems: [migration ? tooOldProblem(root, sdk, migration) : openRangeProblem(sdk, placeOfKey(root, "url"))],
  };
}
