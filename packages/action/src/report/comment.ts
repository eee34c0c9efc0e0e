import { createHash } from "node:crypto";
import { PACKAGE_NAME } from "@agent-card-lint/core";
import * as v from "valibot";
import { attempt } from "../attempt.ts";
import { checkPages, checkReply, NO_RETRY, type GitHubClient } from "../github/client.ts";
import type { Inputs } from "../inputs.ts";

const WORKFLOW_ACCOUNT = "github-actions[bot]";

const Account = v.object({ login: v.string() });
const Comment = v.object({ id: v.number(), body: v.nullish(v.string()), user: v.nullish(Account) });

/** Two steps that lint different cards each keep a comment of their own. */
function markerFor({ workingDirectory, files, config, urls }: Inputs): string {
  const scope = createHash("sha256").update(JSON.stringify([workingDirectory, files, config, ...urls]));
  return `<!-- ${PACKAGE_NAME} ${scope.digest("hex").slice(0, 12)} -->`;
}

/** REST names only a person's account. An app's token has to ask GraphQL. */
async function ownLogin({ octokit }: GitHubClient): Promise<string> {
  const person = await attempt(
    async () => checkReply(Account, (await octokit.rest.users.getAuthenticated()).data).login,
  );
  if (person.value !== undefined) return person.value;
  const app = await attempt(async () =>
    checkReply(v.object({ viewer: Account }), await octokit.graphql("{ viewer { login } }")),
  );
  return app.value?.viewer.login ?? WORKFLOW_ACCOUNT;
}

/** Updates the Action's own comment, or else posts one if there `isNews`. Anyone can copy the marker. */
export async function keepComment(
  client: GitHubClient,
  pull: number,
  inputs: Inputs,
  report: string,
  isNews: boolean,
): Promise<void> {
  const { octokit, repo } = client;
  const marker = markerFor(inputs);
  const body = `${marker}\n\n${report}`;
  const comments = await checkPages(Comment, (paging) =>
    octokit.rest.issues.listComments({ ...repo, issue_number: pull, ...paging }),
  );
  const marked = comments.filter((comment) => comment.body?.startsWith(marker));
  const login = marked.length > 0 ? await ownLogin(client) : undefined;
  const own = marked.find(({ user }) => user?.login === login);
  if (own) {
    if (own.body !== body) await octokit.rest.issues.updateComment({ ...repo, comment_id: own.id, body });
  } else if (isNews) {
    await octokit.rest.issues.createComment({ ...repo, ...NO_RETRY, issue_number: pull, body });
  }
}
