import { listed, maskSecrets, PACKAGE_NAME, plural } from "@agent-card-lint/core";
import { applyLineFixes, markdownCode, markdownVerbatim, type LineFix } from "@agent-card-lint/core/report";
import * as v from "valibot";
import type { PullRequest } from "../event.ts";
import { checkPages, NO_RETRY, type GitHubClient } from "../github/client.ts";
import type { LintedCard } from "../check/lint-card.ts";

const MOST_SUGGESTIONS = 50;
const LONGEST_SUGGESTION = 60_000;

const ReviewComment = v.object({ path: v.string(), line: v.nullish(v.number()), body: v.string() });

/** The head's lines that each hunk shows. GitHub refuses a whole review for one comment outside them. */
function hunksOf(patch: string): { line: number; endLine: number }[] {
  return [...patch.matchAll(/(?<![^\n])@@ -[\d,]+ \+(\d+)(?:,(\d+))? @@/g)].map(([, start, count = "1"]) => ({
    line: Number(start),
    endLine: Number(start) + Number(count) - 1,
  }));
}

/** Secrets are recognised by their surroundings, so the whole text is masked before any line is looked at. */
function secretFinder(text: string): (line: number, lineCount: number) => boolean {
  const masked = maskSecrets(text).split("\n");
  const hasSecret = text.split("\n").map((line, index) => line !== masked[index]);
  return (line, lineCount) => hasSecret.slice(line - 1, line - 1 + lineCount).includes(true);
}

/** The fixes that lie inside the diff, and whose lines hold no secret before or after. */
function suggestibleFixes({ text, patch = "", fixes }: LintedCard): LineFix[] {
  const hunks = hunksOf(patch);
  const [inOld, inNew] = [secretFinder(text), secretFinder(applyLineFixes(text, fixes))];
  let linesGained = 0;
  return fixes.filter(({ line, endLine, text }) => {
    const [oldCount, newCount] = [endLine - line + 1, text.match(/\n|[^\n]$/g)?.length ?? 0];
    const holdsSecret = inOld(line, oldCount) || inNew(line + linesGained, newCount);
    linesGained += newCount - oldCount;
    const isInDiff = hunks.some((hunk) => hunk.line <= line && endLine <= hunk.endLine);
    return isInDiff && !holdsSecret && text.length <= LONGEST_SUGGESTION;
  });
}

function toComment(path: string, { line, endLine, text, rules }: LineFix) {
  const block = markdownVerbatim(text.replace(/\r?\n$/, "").replaceAll("\r\n", "\n"), "suggestion");
  return {
    path,
    body: `${PACKAGE_NAME}: fixes ${listed([...rules], "and", markdownCode)}.\n\n${block}`,
    line: endLine,
    side: "RIGHT",
    ...(line < endLine && { start_line: line, start_side: "RIGHT" }),
  };
}

/** Posts the suggestions that the pull request does not have yet, as one review. Gives the fixes that it now has. */
export async function postReview(
  { octokit, repo }: GitHubClient,
  pull: PullRequest,
  cards: readonly LintedCard[],
): Promise<Set<LineFix>> {
  const suggestions = cards
    .filter(({ fixes }) => fixes.length > 0)
    .flatMap((card) => suggestibleFixes(card).map((fix) => ({ path: card.path, fix })))
    .slice(0, MOST_SUGGESTIONS);
  if (suggestions.length === 0) return new Set();
  const target = { ...repo, pull_number: pull.number };
  const posted = await checkPages(ReviewComment, (paging) =>
    octokit.rest.pulls.listReviewComments({ ...target, ...paging }),
  );
  const keyOf = ({ path, line, body }: v.InferOutput<typeof ReviewComment>) => JSON.stringify([path, line, body]);
  const known = new Set(posted.map(keyOf));
  const comments = suggestions
    .map(({ path, fix }) => toComment(path, fix))
    .filter((comment) => !known.has(keyOf(comment)));
  if (comments.length > 0) {
    const body = `${PACKAGE_NAME} has ${plural(comments.length, "suggestion")}. Each can be applied without the others.`;
    await octokit.rest.pulls.createReview({
      ...target,
      ...NO_RETRY,
      commit_id: pull.head,
      event: "COMMENT",
      body,
      comments,
    });
  }
  return new Set(suggestions.map(({ fix }) => fix));
}
