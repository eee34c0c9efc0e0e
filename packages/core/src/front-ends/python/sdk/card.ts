import type { SourceProblem } from "../../../contract/front-end.ts";
import { describeSdk, type ProjectSdk } from "../../../sdk/project-sdk.ts";
import { DEFAULT_BINDING } from "../../../spec/bindings.ts";
import type { CodeCard } from "../../code/language.ts";
import { openRangeProblem } from "../../code/sdk-version.ts";
import type { Member, ObjectValue } from "../../code/values.ts";
import { placeOfNode } from "../syntax/nodes.ts";
import { entryFor, type PythonObject } from "../values/evaluated.ts";
import type { WireBuilder } from "../wire.ts";
import { headOf, SdkArguments } from "./arguments.ts";
import { COMPAT_MODULE, type Generation } from "./classes.ts";
import { MESSAGES } from "./messages.ts";

/** The `protocolVersion` that 0.x serves by default, before each release. The first ones serve none. */
const DEFAULT_VERSIONS = [
  ["0.2.10", undefined],
  ["0.2.14", "0.2.5"],
  ["0.3.0", "0.2.6"],
] as const;

const isCompat = (card: PythonObject): boolean => card.class?.path?.startsWith(COMPAT_MODULE) ?? false;

/** 0.x demands `url` and 1.x refuses it, so a card with both fields can run only on 0.x. */
function generationWritten(card: PythonObject, installed: Generation | undefined): Generation | undefined {
  const hasUrl = entryFor(card, "url") !== undefined;
  if (isCompat(card)) return "0.x";
  if (entryFor(card, "supportedInterfaces")) return hasUrl ? (installed ?? "0.x") : "1.x";
  return hasUrl ? "0.x" : undefined;
}

export const needsMigration = (card: PythonObject, sdk: ProjectSdk | undefined): boolean =>
  sdk?.generation === "1.x" && !isCompat(card) && generationWritten(card, "1.x") === "0.x";

function withDefaults(root: ObjectValue, card: PythonObject, sdk: ProjectSdk | undefined): ObjectValue {
  const place = placeOfNode(headOf(card));
  const early = DEFAULT_VERSIONS.find(([release]) => sdk?.isBefore(release));
  const defaults = early
    ? { protocolVersion: early[1] }
    : { protocolVersion: "0.3.0", preferredTransport: DEFAULT_BINDING };
  const added = Object.entries(defaults)
    .filter(([key]) => !root.members.some((member) => member.key === key))
    .map(([key, value]): Member => {
      const isKnown = value !== undefined && !card.hasUnknownKeys && !card.later.mayChange(key);
      return { key, value: isKnown ? { kind: "scalar", value, place } : { kind: "unknown", place } };
    });
  return { ...root, members: [...root.members, ...added] };
}

/** A card of the SDK's class. Where it is written for another generation than the project's, that is its one problem. */
export function readSdkCard(card: PythonObject, wire: WireBuilder, projectSdk: ProjectSdk | undefined): CodeCard {
  const sdk = isCompat(card) ? undefined : projectSdk;
  const installed = sdk?.generation;
  const written = generationWritten(card, installed);
  const generation = written ?? installed ?? (card.entries.some(({ key }) => /[A-Z]/.test(key)) ? "0.x" : "1.x");
  const release = { generation, sdk: installed === generation ? sdk : undefined };
  const reader = new SdkArguments(wire, release, card.node.file);
  const object = reader.object(card, "card");
  const place = placeOfNode(headOf(card));

  // An unknown splat may hold the keyword that tells the generation.
  const isGenerationOpen = (written ?? installed) === undefined && card.hasUnknownKeys;
  let problems: SourceProblem[] = isGenerationOpen ? [] : reader.problems;
  if (sdk && installed && installed !== generation) {
    // An unknown splat may bring the `url` that 0.x demands, and a stale lock may be what is installed.
    const isCertain = generation === "1.x" && !card.hasUnknownKeys && !sdk.staleLock;
    problems = isCertain
      ? [{ rule: "sdk-usage", message: MESSAGES.writtenFor1, data: { sdk: describeSdk(sdk) }, place }]
      : [];
  } else if (sdk && !installed && written === "0.x") problems = [openRangeProblem(sdk, place), ...problems];

  if (generation === "1.x") return { root: object, layout: "1.0", problems };
  return { root: withDefaults(object, card, release.sdk), layout: "0.3", problems };
}
