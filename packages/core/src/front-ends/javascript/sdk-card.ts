import type { Place, SourceProblem } from "../../contract/front-end.ts";
import { describeSdk, type ProjectSdk } from "../../sdk/project-sdk.ts";
import type { CodeCard } from "../code/language.ts";
import { writtenLayout } from "../code/own-type.ts";
import { openRangeProblem } from "../code/sdk-version.ts";
import type { ObjectValue } from "../code/values.ts";
import type { FoundCard } from "./find-cards.ts";
import { fromSdk0, fromSdk1, memberNamed } from "./sdk-shapes.ts";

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

function tooOldProblem({ root }: FoundCard, sdk: ProjectSdk): SourceProblem {
  return {
    rule: "sdk-usage",
    message: `This card is written for SDK 0.x, but the project requires {{sdk}}, whose server and clients look for "supportedInterfaces". Migrate it.`,
    data: { sdk: describeSdk(sdk) },
    place: placeOfKey(root, "url"),
  };
}

/** The card type had no `protocolVersion` before 0.3, so its author cannot add one. */
function withUnstatedVersion(root: ObjectValue): ObjectValue {
  if (memberNamed(root, "protocolVersion")) return root;
  const value = { kind: "scalar", value: "0.2", place: placeOfKey(root, "protocolVersion") } as const;
  return { ...root, members: [...root.members, { key: "protocolVersion", value }] };
}

function oldCard(card: FoundCard, sdk: ProjectSdk | undefined): CodeCard {
  const root = fromSdk0(sdk?.isBefore("0.3.0") ? withUnstatedVersion(card.root) : card.root);
  if (!sdk || sdk.generation === "0.x" || card.uses.escapes) return { root, layout: "0.3" };
  const problem = sdk.generation ? tooOldProblem(card, sdk) : openRangeProblem(sdk, placeOfKey(root, "url"));
  return { root, layout: "0.3", problems: [problem] };
}

/** A card of the SDK's type, held to the generation that it is written in once any mismatch is reported. */
export function sdkCard(card: FoundCard, sdk: ProjectSdk | undefined): CodeCard {
  const { root } = card;
  const layout = writtenLayout(root) ?? (sdk?.generation === "1.x" ? "1.0" : "0.3");
  if (layout === "0.3") return oldCard(card, writtenLayout(root) || sdk?.generation ? sdk : undefined);
  const isTooNew = layout === "1.0" && sdk?.generation === "0.x" && !sdk.staleLock && !root.isOpen;
  return { root: fromSdk1(root), layout, problems: isTooNew ? [tooNewProblem(root, sdk)] : [] };
}
