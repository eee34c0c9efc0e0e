import { analyse, describeUnusedIgnore, unusedIgnores, type Settings } from "@agent-card-lint/core";
import { attempt } from "../attempt.ts";
import type { Trigger } from "../event.ts";
import { listChanges } from "../github/changes.ts";
import type { Connect } from "../github/client.ts";
import { labelledRanges } from "../github/labels.ts";
import type { Inputs } from "../inputs.ts";
import { emptyOutcome, mayBreakCallers, type Failure, type Outcome } from "../outcome.ts";
import { routeOf, touchedOn } from "../repository/paths.ts";
import { chooseVersions } from "../repository/versions.ts";
import { inspectWorkspace } from "../repository/workspace.ts";
import { acceptByLabel } from "./breaking-label.ts";
import { CardFilter } from "./card-filter.ts";
import { compareWithEarlier, type CompareContext } from "./compare.ts";
import { describeConfigChange, loadProposedConfig } from "./config-change.ts";
import type { FoundCard } from "./find-cards.ts";
import { lintCard } from "./lint-card.ts";
import { configSearch, loadProject } from "./project.ts";
import { asMerged, selectCards, touchedBy } from "./select.ts";
import { CardSources } from "./sources.ts";

const NO_CARD = 'No agent card was found, so this step checks nothing. List yours under "files" in the config.';

/** One bad file never stops the others. */
async function lintAll(cards: FoundCard[], sources: CardSources, settings: Settings) {
  const results = await Promise.all(cards.map((card) => attempt(() => lintCard(card, sources, settings))));
  const failures: Failure[] = results.flatMap(({ reason }, index) =>
    reason === undefined ? [] : { path: cards[index]?.path, message: reason },
  );
  return { linted: results.flatMap(({ value }) => value ?? []), failures };
}

/** Whether any of the files that were found is an agent card, or may be one. */
async function holdsCard(cards: FoundCard[], sources: CardSources, settings: Settings): Promise<boolean> {
  if (cards.some(({ isDeclared }) => isDeclared)) return true;
  for (const card of cards) {
    const { value: version } = await attempt(() => sources.subject(card));
    if (!version || !analyse(version.content, settings, card.file).isForeign) return true;
  }
  return false;
}

async function addComparisons(
  outcome: Outcome,
  context: CompareContext,
  inputs: Inputs,
  trigger: Trigger,
  connect: Connect,
) {
  const { value: comparisons, reason } = await attempt(() => compareWithEarlier(context));
  outcome.comparisons = comparisons ?? [];
  outcome.nothingCompared = reason && `No card was compared with its earlier version. ${reason}`;

  const label = inputs.breakingLabel;
  if (label === undefined || !mayBreakCallers(outcome)) return;
  const { value: earlier } = await attempt(context.versions.earlier);
  const ranges = await attempt(() => labelledRanges(trigger, earlier?.commit ?? "", connect));
  if (ranges.reason === undefined) outcome.acceptance = await acceptByLabel(label, ranges.value, comparisons);
  else outcome.notes.push(`The labels could not be read, which needs "pull-requests: read". ${ranges.reason}`);
}

/** Chooses the cards, lints them and compares them. It throws if it cannot tell which cards there are. */
export async function checkCards(inputs: Inputs, trigger: Trigger, connect: Connect): Promise<Outcome> {
  if (trigger.kind === "deleted-branch") return { ...emptyOutcome(), notes: ["The push deleted a branch or tag."] };

  const workspace = inspectWorkspace(inputs.workingDirectory);
  const { folder } = workspace;
  const listed = await listChanges(trigger, connect);
  const versions = await chooseVersions(trigger, workspace, listed, connect);
  const changes = await asMerged(listed, versions);

  const search = configSearch(folder, inputs.config);
  const project = await loadProject(versions.config, folder, search);
  const { settings } = project;
  const touched = touchedBy(changes);
  const configRoutes = await Promise.all(project.dependsOn.map((path) => routeOf(versions.subject, path)));
  const touchedConfig = configRoutes.flatMap((route) => touchedOn(route, touched));
  const touchesConfig = touchedConfig.length > 0;
  const mayChangeConfig = trigger.kind === "pull" && (touchesConfig || changes.doubt !== undefined);
  const proposed =
    mayChangeConfig && trigger.isTarget ? await loadProposedConfig(versions, folder, search, touchesConfig) : {};

  const filter = new CardFilter(project, folder, inputs.files, proposed.project);
  const { cards, chosen, isEveryCard, notes, warnings } = await selectCards(
    versions,
    changes,
    touchesConfig,
    filter,
    inputs,
  );
  const sources = new CardSources(versions, changes);
  const { linted, failures } = await lintAll(chosen, sources, settings);
  const outcome: Outcome = {
    cards: linted.filter(({ isForeign }) => !isForeign),
    comparisons: [],
    failures: [...(proposed.failure ? [proposed.failure] : []), ...failures],
    warnings: [...warnings, ...linted.flatMap((card) => card.warnings)],
    notes: [...(versions.note === undefined ? [] : [versions.note]), ...notes, ...linted.flatMap((card) => card.notes)],
    commit: (versions.head ?? versions.subject.commit).commit,
    folder,
  };
  if (outcome.cards.length + warnings.length === 0 && !(await holdsCard(cards, sources, settings))) {
    outcome.warnings.push(NO_CARD);
  }
  if (isEveryCard && inputs.files.length === 0 && folder === project.folder && failures.length === 0) {
    const used = new Set(linted.flatMap(({ usedIgnores }) => usedIgnores));
    outcome.notes.push(...unusedIgnores(settings, used).map(describeUnusedIgnore));
  }
  if (mayChangeConfig) outcome.configChange = await describeConfigChange(versions, search.paths, touchedConfig);
  if (inputs.breaking !== "off" && versions.isChange) {
    const context = { cards, linted, changes, versions, sources, filter, settings };
    await addComparisons(outcome, context, inputs, trigger, connect);
  }
  return outcome;
}
