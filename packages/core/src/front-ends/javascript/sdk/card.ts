import type { Observation } from "../../../contract/front-end.ts";
import type { Place } from "../../../contract/place.ts";
import { describeSdk, findProjectSdk, type ProjectSdk } from "../../../sdk/project-sdk.ts";
import { lazily } from "../../../util/lazily.ts";
import { memoize } from "../../../util/memoize.ts";
import type { FoundCard } from "../../analysis/cards/find-cards.ts";
import type { CodeCard, ReadingContext, Spelling } from "../../code/language.ts";
import { asOwnType, readUntypedCard, writtenLayout } from "../../code/own-type.ts";
import { CodeText } from "../../code/printer/code-text.ts";
import type { CodeStyle } from "../../code/printer/literals.ts";
import { styleOf } from "../../code/printer/style.ts";
import type { ObjectValue } from "../../code/values.ts";
import { isInside } from "../../tree/navigate.ts";
import { planMigration, type MigrationPlan } from "../migration/index.ts";
import { hasSchemes, observeServing, oldServersOf } from "./serving.ts";
import { fromJsonArgument, fromSdk0, fromSdk1, hasCaseForm, memberNamed } from "./shapes.ts";

export const SPELLING: Spelling = { true: "true", false: "false", null: "null", keyForm: "bare", hasPrototypes: true };

interface WrittenCard extends FoundCard {
  /** Under the keys that the code has. */
  root: ObjectValue;
}

/** What the cards of one file share. */
interface ScriptProject extends ReadingContext {
  sdk: () => ProjectSdk | undefined;
  style: () => CodeStyle;
  migrationFor: (isDual: boolean) => MigrationPlan;
}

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

/** Whether an object is declared with the SDK's type, or else is given to the SDK or has its form. */
const hasSdkType = ({ record, type, isOfSdk, root }: WrittenCard): boolean =>
  isOfSdk ? !record.type : !type && (record.uses.handedTo("serves").length > 0 || hasCaseForm(root));

/** An open card may hide "supportedInterfaces", unless it has the SDK's type: there, only 0.x allows "url". */
const isWrittenForSdk0 = (card: WrittenCard): boolean =>
  hasSdkType(card) && writtenLayout(card.root) === "0.3" && (!card.root.isOpen || card.isOfSdk);

/**
 * A mismatch with the project's SDK is one observation, and the rules then hold the card to the generation that it is
 * written in.
 */
function readSdk0Card(card: WrittenCard, project: ScriptProject): CodeCard {
  const [{ root }, sdk] = [card, project.sdk()];
  const oldSdk = sdk?.generation === "0.x" ? describeSdk(sdk) : undefined;
  const read: CodeCard = {
    root: fromSdk0(sdk?.isBefore("0.3.0") ? withUnstatedVersion(root) : root),
    layout: "0.3",
    oldSdk,
  };
  if (!sdk || sdk.generation === "0.x" || !isWrittenForSdk0(card)) return read;
  const [place, data] = [placeOfKey(root, "url"), { sdk: describeSdk(sdk) }];
  if (!sdk.generation) return { ...read, observations: [{ kind: "openRange", place, data }] };
  const observe = (isDual: boolean): Observation => {
    const planned = project.migrationFor(isDual)(card.record);
    return { ...planned, place, data: { ...planned.data, ...data } };
  };
  return { ...read, observations: [{ ...observe(false), forDual: observe(true) }] };
}

function readSdkCard(card: WrittenCard, project: ScriptProject): CodeCard {
  const [{ root, record }, sdk] = [card, project.sdk()];
  const layout = writtenLayout(root) ?? (sdk?.generation === "1.x" ? "1.0" : "0.3");
  if (layout === "0.3") return readSdk0Card(card, project);
  const observations = hasCaseForm(root) ? observeServing(record, project.style(), project) : [];
  if (layout === "1.0" && sdk?.generation === "0.x" && !sdk.staleLock && !root.isOpen) {
    observations.push({
      kind: "scriptTooNew",
      place: placeOfKey(root, "supportedInterfaces"),
      data: { sdk: describeSdk(sdk) },
    });
  }
  if (sdk?.generation === "1.x") {
    const data = { sdk: describeSdk(sdk) };
    for (const place of oldServersOf(record, project.program))
      observations.push({ kind: "oldExpressApp", place, data });
  }
  return { root: fromSdk1(root), layout, observations };
}

function readCard(card: WrittenCard, project: ScriptProject): CodeCard {
  const { record, type, isOfSdk, root } = card;
  if (hasSdkType(card)) return readSdkCard(card, project);
  if (isOfSdk) {
    const observations = hasSchemes(record) ? observeServing(record, project.style(), project) : [];
    return { root: fromJsonArgument(root), layout: "1.0", observations };
  }
  if (!type || record.type || writtenLayout(root) === "0.3") return readUntypedCard(card, project.wire);
  // The type may be that of a fork of the SDK.
  const own = asOwnType(fromSdk1(root));
  return { root: own, layout: writtenLayout(own) ?? "0.3" };
}

export function readCards(found: readonly FoundCard[], context: ReadingContext): CodeCard[] {
  const cards = found.map((card): WrittenCard => ({ ...card, root: context.wire.dict(card.record) }));
  const [first] = cards;
  if (!first) return [];
  const old = cards.filter(isWrittenForSdk0).map(({ record }) => record);
  const others = cards.filter((card) => !isWrittenForSdk0(card));
  const style = lazily(() => styleOf(first.root, new CodeText(context.module.file), SPELLING));
  const project: ScriptProject = {
    ...context,
    style,
    sdk: lazily(() => findProjectSdk(context.repository, "javascript")),
    migrationFor: memoize((isDual: boolean) => planMigration({ old, others }, isDual, style(), context)),
  };
  return cards.map((card) => readCard(card, project));
}
