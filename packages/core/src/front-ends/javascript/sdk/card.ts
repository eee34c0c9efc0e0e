import type { Place } from "../../../contract/front-end.ts";
import { describeSdk, type ProjectSdk } from "../../../sdk/project-sdk.ts";
import type { CodeCard } from "../../code/language.ts";
import { writtenLayout } from "../../code/own-type.ts";
import type { ObjectValue } from "../../code/values.ts";
import { isInside } from "../../tree/navigate.ts";
import { fromSdk0, fromSdk1, memberNamed } from "./shapes.ts";

/** The key that shows a card's generation, or else its opening brace. */
function placeOfKey(root: ObjectValue, key: string): Place {
  const { file, range } = root.place;
  const written = memberNamed(root, key)?.keyPlace;
  return written && isInside(written, root.place) ? written : { file, range: [range[0], range[0] + 1] };
}

/** The card type had no `protocolVersion` before 0.3, so its author cannot add one. */
function withUnstatedVersion(root: ObjectValue): ObjectValue {
  if (memberNamed(root, "protocolVersion")) return root;
  const value = { kind: "scalar", value: "0.2", place: placeOfKey(root, "protocolVersion") } as const;
  return { ...root, members: [...root.members, { key: "protocolVersion", value }] };
}

/**
 * A card of the SDK's type. A mismatch with the project's SDK is one observation, and the rules then hold the card to
 * the generation that it is written in.
 */
export function readSdkCard(root: ObjectValue, isAnnotated: boolean, sdk: ProjectSdk | undefined): CodeCard {
  const written = writtenLayout(root);
  const layout = written ?? (sdk?.generation === "1.x" ? "1.0" : "0.3");
  const data = { sdk: sdk ? describeSdk(sdk) : "" };
  if (layout !== "0.3") {
    const isTooNew = layout === "1.0" && sdk?.generation === "0.x" && !sdk.staleLock && !root.isOpen;
    const place = placeOfKey(root, "supportedInterfaces");
    return { root: fromSdk1(root), layout, observations: isTooNew ? [{ kind: "scriptTooNew", place, data }] : [] };
  }

  const oldSdk = sdk?.generation === "0.x" ? data.sdk : undefined;
  const old = { root: fromSdk0(sdk?.isBefore("0.3.0") ? withUnstatedVersion(root) : root), layout, oldSdk };
  // What a card does not show may be "supportedInterfaces". Its own "url" shows the old type, where a compiler checks.
  const isCertain = written === "0.3" && (!root.isOpen || isAnnotated);
  if (!sdk || sdk.generation === "0.x" || !isCertain) return old;
  return {
    ...old,
    observations: [{ kind: sdk.generation ? "scriptTooOld" : "openRange", place: placeOfKey(root, "url"), data }],
  };
}
