import { describeUnusedIgnore, mergeReports, unusedIgnores, type Settings } from "@agent-card-lint/core";
import { holdsNoCard } from "@agent-card-lint/core/compare";
import type { Remote } from "@agent-card-lint/remote";
import { attempt, type Failure } from "../attempt.ts";
import type { Trigger } from "../event.ts";
import { listChanges } from "../github/changes.ts";
import type { Connect } from "../github/client.ts";
import { labelledRanges } from "../github/labels.ts";
import type { Inputs } from "../inputs.ts";
import { emptyOutcome, mayBreakCallers, type Outcome } from "../outcome.ts";
import { routeOf, touchedOn } from "../repository/paths.ts";
import { chooseVersions } from "../repository/versions.ts";
import { inspectWorkspace } from "../repository/workspace.ts";
import { acceptByLabel } from "./breaking-label.ts";
import { CardFilter } from "./card-filter.ts";
import { compareWithEarlier } from "./compare.ts";
import { describeConfigChange, loadProposedConfig } from "./config-change.ts";
import { lintCard } from "./lint-card.ts";
import { findOldFindings } from "./old-findings.ts";
import { openCard } from "./open-card.ts";
import { configSearch, loadCommittedConfig } from "./project.ts";
import { asMerged, selectCards, touchedBy } from "./select.ts";
import { addServedCards } from "./served-cards.ts";
import { CardSources } from "./sources.ts";
import type { ChangeUnderCheck } from "./tracked-files.ts";

const NO_CARD = 'No agent card was found, so this step checks nothing. List yours under "files" in the config.';

export interface Run {
  inputs: Inputs;
  trigger: Trigger;
  connect: Connect;
  remote: Remote;
}

/** One bad file never stops the others. */
async function tryEach<T, R>(items: readonly T[], pathOf: (item: T) => string, step: (item: T) => Promise<R>) {
  const results = await Promise.all(items.map(async (item) => ({ item, ...(await attempt(() => step(item))) })));
  const failures = results.flatMap(({ item, reason }): Failure[] =>
    reason === undefined ? [] : [{ path: pathOf(item), message: reason }],
  );
  return { values: results.flatMap(({ value }) => (value === undefined ? [] : [value])), failures };
}

async function addFindings(outcome: Outcome, change: ChangeUnderCheck, settings: Settings, { inputs, remote }: Run) {
  const { sources, opened } = change;
  const cards = [...opened.values()].filter(({ version }) => !holdsNoCard(version));
  const old = inputs.onlyNew && cards.length > 0 ? await findOldFindings(change, settings) : undefined;
  const { values: linted, failures } = await tryEach(
    cards,
    ({ card }) => card.path,
    (open) => lintCard(open, { sources, settings, remote, oldFindings: old?.oldFindings }),
  );
  outcome.linted = linted;
  outcome.reports = mergeReports(linted.flatMap(({ reports }) => reports));
  outcome.failures.push(...failures);
  outcome.warnings.push(...[...opened.values(), ...linted, ...(old ? [old] : [])].flatMap(({ warnings }) => warnings));
  outcome.notes.push(...linted.flatMap(({ notes }) => notes));
}

async function addComparisons(outcome: Outcome, change: ChangeUnderCheck, settings: Settings, run: Run) {
  const { value: comparisons, reason } = await attempt(() => compareWithEarlier(change, outcome.linted, settings));
  outcome.comparisons = comparisons ?? [];
  outcome.nothingCompared = reason && `No card was compared with its earlier version. ${reason}`;

  const label = run.inputs.breakingLabel;
  if (label === undefined || !mayBreakCallers(outcome)) return;
  const { value: earlier } = await attempt(change.versions.earlier);
  const ranges = await attempt(() => labelledRanges(run.trigger, earlier?.commit ?? "", run.connect));
  if (ranges.reason === undefined) outcome.acceptance = await acceptByLabel(label, ranges.value, comparisons);
  else outcome.notes.push(`The labels could not be read, which needs "pull-requests: read". ${ranges.reason}`);
}

/** Chooses the cards, lints them and compares them. It throws if it cannot tell which cards there are. */
export async function checkCards(run: Run): Promise<Outcome> {
  const { inputs, trigger, connect, remote } = run;
  if (trigger.kind === "deleted-branch") return { ...emptyOutcome(), notes: ["The push deleted a branch or tag."] };

  const workspace = inspectWorkspace(inputs.workingDirectory);
  const { folder } = workspace;
  const listed = await listChanges(trigger, connect);
  const versions = await chooseVersions(trigger, workspace, listed, connect);
  const search = configSearch(folder, inputs.config);
  const project = await loadCommittedConfig(versions.config, folder, search);
  const { settings } = project;
  const outcome: Outcome = { ...emptyOutcome(), commit: (versions.head ?? versions.subject.commit).commit, folder };
  if (inputs.urls.length > 0 && inputs.files.length === 0)
    return addServedCards(outcome, inputs.urls, settings, remote);

  const changes = await asMerged(listed, versions);
  const touched = touchedBy(changes);
  const configRoutes = await Promise.all(project.dependsOn.map((path) => routeOf(versions.subject, path)));
  const touchedConfig = configRoutes.flatMap((route) => touchedOn(route, touched));
  const touchesConfig = touchedConfig.length > 0;
  const mayChangeConfig = trigger.kind === "pull" && (touchesConfig || changes.doubt !== undefined);
  const proposed =
    mayChangeConfig && trigger.isTarget ? await loadProposedConfig(versions, folder, search, touchesConfig) : {};

  const filter = new CardFilter(project, folder, inputs, proposed.project);
  const sources = new CardSources(versions, changes);
  const selection = await selectCards(versions, sources, changes, touchesConfig, filter, inputs);
  const open = await tryEach(
    selection.chosen,
    ({ path }) => path,
    (card) => openCard(card, sources),
  );
  outcome.failures.push(...(proposed.failure ? [proposed.failure] : []), ...selection.failures, ...open.failures);
  outcome.warnings.push(...selection.warnings);
  outcome.notes.push(...(versions.note === undefined ? [] : [versions.note]), ...selection.notes);

  const opened = new Map(open.values.map((one) => [one.card.realPath, one]));
  const change = { selection, opened, changes, versions, sources, filter };
  await addFindings(outcome, change, settings, run);
  if (!selection.hasCard && outcome.reports.length + outcome.warnings.length === 0) outcome.warnings.push(NO_CARD);
  const isFullRun = selection.isEveryCard && inputs.files.length === 0 && folder === project.folder;
  if (isFullRun && outcome.failures.length === 0) {
    const used = new Set(outcome.linted.flatMap(({ usedIgnores }) => usedIgnores));
    outcome.notes.push(...unusedIgnores(settings, used).map(describeUnusedIgnore));
  }
  if (mayChangeConfig) outcome.configChange = await describeConfigChange(versions, search.paths, touchedConfig);
  if (inputs.breaking !== "off" && versions.isChange) await addComparisons(outcome, change, settings, run);
  return addServedCards(outcome, inputs.urls, settings, remote);
}
