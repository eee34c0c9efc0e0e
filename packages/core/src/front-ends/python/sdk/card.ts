import type { Observation } from "../../../contract/front-end.ts";
import { describeSdk, type ProjectSdk } from "../../../sdk/project-sdk.ts";
import { DEFAULT_BINDING } from "../../../spec/bindings.ts";
import type { CodeCard } from "../../code/language.ts";
import type { Member, ObjectValue } from "../../code/values.ts";
import { entryFor, type EvaluatedRecord } from "../../analysis/values/evaluated.ts";
import type { WireBuilder } from "../../code/wire.ts";
import { SdkArguments } from "./arguments.ts";
import { COMPAT_MODULE, nameOf, type Generation } from "./classes.ts";

/** The `protocolVersion` that 0.x serves by default, before each release. The first ones serve none. */
const DEFAULT_VERSIONS = [
  ["0.2.10", undefined],
  ["0.2.14", "0.2.5"],
  ["0.3.0", "0.2.6"],
] as const;

const isCompat = (card: EvaluatedRecord): boolean => card.type?.path?.startsWith(COMPAT_MODULE) ?? false;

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

/** A card of the SDK's class. Where it is written for another generation than the project's, that is its one problem. */
export function readSdkCard(card: EvaluatedRecord, wire: WireBuilder, projectSdk: ProjectSdk | undefined): CodeCard {
  const sdk = isCompat(card) ? undefined : projectSdk;
  const installed = sdk?.generation;
  const written = generationWritten(card, installed);
  const generation = written ?? installed ?? (card.entries.some(({ key }) => /[A-Z]/.test(key)) ? "0.x" : "1.x");
  const release = { generation, sdk: installed === generation ? sdk : undefined };
  const reader = new SdkArguments(wire, release, wire.linted);
  const object = reader.object(card, "card");
  const place = nameOf(card);

  // An unknown splat may hold the keyword that tells the generation.
  const isGenerationOpen = (written ?? installed) === undefined && card.isOpen;
  let observations: Observation[] = isGenerationOpen ? [] : reader.observations;
  if (sdk && installed && installed !== generation) {
    // An unknown splat may bring the `url` that 0.x demands, and a stale lock may be what is installed.
    const isCertain = generation === "1.x" && !card.isOpen && !sdk.staleLock;
    observations = isCertain ? [{ kind: "pythonTooNew", data: { sdk: describeSdk(sdk) }, place }] : [];
  } else if (sdk && !installed && written === "0.x")
    observations = [{ kind: "openRange", place, data: { sdk: describeSdk(sdk) } }, ...observations];

  if (generation === "1.x") return { root: object, layout: "1.0", observations };
  const isServedByOld = installed !== "1.x" && !isCompat(card) && !isGenerationOpen;
  const oldSdk = isServedByOld ? (release.sdk ? describeSdk(release.sdk) : "a2a-sdk 0.x") : undefined;
  return { root: withDefaults(object, card, release.sdk), layout: "0.3", oldSdk, observations };
}
