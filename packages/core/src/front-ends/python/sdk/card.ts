import type { Observation } from "../../../contract/front-end.ts";
import { describeSdk, type ProjectSdk } from "../../../sdk/project-sdk.ts";
import { DEFAULT_BINDING } from "../../../spec/bindings.ts";
import type { CodeCard, ReadingContext } from "../../code/language.ts";
import type { Member, ObjectValue } from "../../code/values.ts";
import { entryFor, type EvaluatedRecord } from "../../analysis/values/evaluated.ts";
import { SdkArguments } from "./arguments.ts";
import { isCompat, nameOf, type Generation } from "./classes.ts";
import { asServedBySdk1 } from "./old-half.ts";
import { findRaisingCode } from "./raising-code.ts";

/** The `protocolVersion` that 0.x serves by default, before each release. The first ones serve none. */
const DEFAULT_VERSIONS = [
  ["0.2.10", undefined],
  ["0.2.14", "0.2.5"],
  ["0.3.0", "0.2.6"],
] as const;

/** 0.x demands `url` and 1.x refuses it, so a card with both fields can run only on 0.x. */
function generationWritten(card: EvaluatedRecord, installed: Generation | undefined): Generation | undefined {
  const hasUrl = entryFor(card, "url") !== undefined;
  if (isCompat(card)) return "0.x";
  if (entryFor(card, "supportedInterfaces")) return hasUrl ? (installed ?? "0.x") : "1.x";
  return hasUrl ? "0.x" : undefined;
}

export const needsMigration = (card: EvaluatedRecord, sdk: ProjectSdk | undefined): boolean =>
  sdk?.generation === "1.x" && !isCompat(card) && generationWritten(card, "1.x") === "0.x";

function withDefaults(root: ObjectValue, card: EvaluatedRecord, sdk: ProjectSdk | undefined): ObjectValue {
  const place = nameOf(card);
  const early = DEFAULT_VERSIONS.find(([release]) => sdk?.isBefore(release));
  const defaults = early
    ? { protocolVersion: early[1] }
    : { protocolVersion: "0.3.0", preferredTransport: DEFAULT_BINDING };
  const added = Object.entries(defaults)
    .filter(([key]) => !root.members.some((member) => member.key === key))
    .map(([key, value]): Member => {
      const isKnown = value !== undefined && !card.isOpen;
      return { key, value: isKnown ? { kind: "scalar", value, place } : { kind: "unknown", place } };
    });
  return { ...root, members: [...root.members, ...added] };
}

/** Where a card is written for another generation than the project's, that is its one problem. */
function findMismatch(card: EvaluatedRecord, generation: Generation, sdk: ProjectSdk): Observation[] | undefined {
  const problem = { place: nameOf(card), data: { sdk: describeSdk(sdk) } };
  if (isCompat(card))
    return sdk.generation === "0.x" && !sdk.staleLock ? [{ ...problem, kind: "lackingCompat" }] : undefined;
  if ((sdk.generation ?? generation) === generation) return undefined;
  // An unknown splat may bring the `url` that 0.x demands, and a stale lock may be what is installed.
  return generation === "1.x" && !card.isOpen && !sdk.staleLock ? [{ ...problem, kind: "pythonTooNew" }] : [];
}

/** A card of the SDK's class, as the project's SDK would serve it. */
export function readSdkCard(card: EvaluatedRecord, context: ReadingContext, sdk: ProjectSdk | undefined): CodeCard {
  const installed = sdk?.generation;
  const written = generationWritten(card, installed);
  const generation = written ?? installed ?? (card.entries.some(({ key }) => /[A-Z]/.test(key)) ? "0.x" : "1.x");
  const release = installed === generation && !isCompat(card) ? sdk : undefined;
  const name = release ? describeSdk(release) : `a2a-sdk ${generation}`;
  const reader = new SdkArguments(context.wire, { generation, sdk: release });
  const object = reader.object(card, "card");

  // An unknown splat may hold the keyword that tells the generation.
  const isGenerationKnown = (written ?? installed) !== undefined || !card.isOpen;
  const faults = isGenerationKnown
    ? [...reader.observations, ...findRaisingCode(card, isCompat(card) ? "1.x" : generation, context)]
    : [];
  const observations =
    (sdk && findMismatch(card, generation, sdk)) ??
    faults.map((each) => ({ ...each, data: { ...each.data, sdk: name } }));
  if (generation === "1.x") return { ...asServedBySdk1(object, card), observations };

  const isRangeOpen = sdk && !installed && written === "0.x" && !isCompat(card);
  if (isRangeOpen) observations.unshift({ kind: "openRange", place: nameOf(card), data: { sdk: describeSdk(sdk) } });
  const oldSdk = installed !== "1.x" && !isCompat(card) && isGenerationKnown ? name : undefined;
  return { root: withDefaults(object, card, release), layout: "0.3", oldSdk, observations };
}
