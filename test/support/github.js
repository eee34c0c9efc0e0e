// A loopback stand-in for GitHub's REST API, over a real git repository. It does not depend on the test runner.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { blobOf, changedFiles, comparison, contentOf, inBase64, linesByHunk, refsOf, treeOf } from "./github-git.js";

export const REPOSITORY = "harbour/agents";
export const PULL = 7;
export const TOKEN = "token-of-the-test";
export const WORKFLOW_ACCOUNT = "github-actions[bot]";

const NOT_FOUND = { status: 404, body: { message: "Not Found" } };
const REFUSED = { status: 403, body: { message: "Resource not accessible by integration" } };
const invalid = (message) => ({ status: 422, body: { message } });
const found = (body) => (body ? { body } : NOT_FOUND);

function page(items, url) {
  const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 30));
  const number = Number(url.searchParams.get("page") ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", number + 1);
  const headers = number * size < items.length ? { link: `<${next}>; rel="next"` } : {};
  return { headers, body: items.slice((number - 1) * size, number * size) };
}

function routesOf(origin, hub) {
  const pullFiles = () => (hub.pull.files ??= changedFiles(origin, hub.pull.base, hub.pull.head));
  const described = ({ number, labels = hub.labels }) => ({ number, labels: labels.map((name) => ({ name })) });
  const blob = (content) => ({ size: content.length, ...inBase64(content) });
  const isInDiff = ({ path, line, start_line }) =>
    (start_line === undefined || start_line < line) &&
    linesByHunk(pullFiles().find(({ filename }) => filename === path)?.patch).some(
      (hunk) => hunk.has(line) && hunk.has(start_line ?? line),
    );
  const annotate = (run, { annotations, ...output }) => {
    const isValid = (one) => one.path && one.start_line && (one.start_line === one.end_line || !one.start_column);
    if (annotations.length > 50 || output.summary.length > 65_535 || !annotations.every(isValid))
      return invalid("Invalid request");
    run.output = output;
    run.annotations.push(...annotations);
    return { body: { id: run.id, name: run.name } };
  };
  const save = (comment, body) =>
    body.length > 65_536 ? invalid("Body is too long") : { body: Object.assign(comment, { body }) };

  // Each is a method and a path, the permission that it needs, and the answer.
  return [
    [
      "GET /pulls/(\\d+)",
      "pull-requests: read",
      (_, id) => found(hub.pulls.map(described).findLast(({ number }) => number === Number(id))),
    ],
    [`GET /pulls/${PULL}/files`, "pull-requests: read", ({ url }) => page(pullFiles().slice(0, 3000), url)],
    [
      "GET /commits/(\\w+)/pulls",
      "pull-requests: read",
      (_, sha) => found(hub.pulls.filter(({ commits }) => commits?.includes(sha)).map(described)),
    ],
    ["GET /git/matching-refs/(.+)", "contents: read", (_, prefix) => found(refsOf(origin, prefix))],
    [
      "GET /compare/(.+)\\.\\.\\.(.+)",
      "contents: read",
      ({ url }, base, head) => found(comparison(origin, base, head, url.searchParams.get("per_page") ?? undefined)),
    ],
    [
      "GET /contents/(.+)",
      "contents: read",
      ({ url }, path) => found(contentOf(origin, url.searchParams.get("ref"), path)),
    ],
    [
      "GET /git/trees/(.+)",
      "contents: read",
      ({ url }, sha) => {
        const tree = treeOf(origin, sha).filter(({ path }) => url.searchParams.has("recursive") || !path.includes("/"));
        return found({ tree: tree.slice(0, hub.longestTree), truncated: tree.length > hub.longestTree });
      },
    ],
    ["GET /git/blobs/(.+)", "contents: read", (_, sha) => found(blob(blobOf(origin, sha)))],
    [
      `GET /pulls/${PULL}/comments`,
      "pull-requests: read",
      ({ url }) =>
        page(
          hub.reviews.flatMap(({ comments }) => comments),
          url,
        ),
    ],
    [
      `POST /pulls/${PULL}/reviews`,
      "pull-requests: write",
      ({ body }) => {
        if (!body.body || !body.comments.every(isInDiff)) return invalid("Line could not be resolved");
        return found({ id: hub.reviews.push(body) });
      },
    ],
    [`GET /issues/${PULL}/comments`, "pull-requests: read", ({ url }) => page(hub.comments, url)],
    [
      `POST /issues/${PULL}/comments`,
      "pull-requests: write",
      ({ body }) => {
        hub.comments.push({ id: hub.comments.length + 1, user: { login: hub.login } });
        return { status: 201, ...save(hub.comments.at(-1), body.body) };
      },
    ],
    ["PATCH /issues/comments/(\\d+)", "pull-requests: write", ({ body }, id) => save(hub.comments[id - 1], body.body)],
    [
      "POST /check-runs",
      "checks: write",
      ({ body }) => {
        hub.checkRuns.push({ ...body, id: hub.checkRuns.length + 1, annotations: [] });
        return { status: 201, ...annotate(hub.checkRuns.at(-1), body.output) };
      },
    ],
    ["PATCH /check-runs/(\\d+)", "checks: write", ({ body }, id) => annotate(hub.checkRuns[id - 1], body.output)],
    ["GET /user", undefined, () => (hub.login.endsWith("[bot]") ? REFUSED : found({ login: hub.login }))],
    ["POST .*/graphql", undefined, () => found({ data: { viewer: { login: hub.login } } })],
  ];
}

/**
 * Serves the repository in the folder `origin`. `prefix` is `/api/v3` for Enterprise Server.
 * A test sets `pull`, `pulls`, `labels`, `login` and `denied` (permissions), and reads what was posted.
 */
export async function startGitHub(origin, prefix = "") {
  const faults = [];
  const hub = {
    pull: undefined,
    /** Each has a `number`, perhaps `labels` of its own, and once it is merged the `commits` that it brought. */
    pulls: [],
    labels: [],
    login: WORKFLOW_ACCOUNT,
    denied: [],
    longestTree: 100_000,
    requests: [],
    reviews: [],
    comments: [],
    checkRuns: [],
    /**
     * Gives the answer `times` times to the requests that match, or none if it `hangsUp`.
     * With `takesEffect`, they work all the same.
     */
    fail: (pattern, { times = Infinity, ...fault }) => faults.push({ pattern, times, ...fault }),
  };
  const routes = routesOf(origin, hub);

  function route(line, request) {
    for (const [pattern, permission, handle] of routes) {
      const match = new RegExp(`^${pattern}$`, "s").exec(line);
      if (!match) continue;
      try {
        return hub.denied.includes(permission) ? REFUSED : handle(request, ...match.slice(1));
      } catch (error) {
        // Git failed, so there is no such commit, or no common ancestor.
        if (error.status) return NOT_FOUND;
        throw error;
      }
    }
    return NOT_FOUND;
  }

  async function answer(request) {
    const url = new URL(request.url, hub.url);
    const path = decodeURIComponent(url.pathname).replace(prefix, "").replace(`/repos/${REPOSITORY}`, "");
    const line = `${request.method} ${path}`;
    const body = JSON.parse((await text(request)) || "{}");
    hub.requests.push(line);
    if (!request.headers.authorization?.endsWith(TOKEN)) return { status: 401, body: { message: "Bad credentials" } };
    if (!url.pathname.startsWith(prefix) && !url.pathname.endsWith("/graphql")) return NOT_FOUND;
    const fault = faults.find(({ pattern, times }) => times > 0 && pattern.test(line));
    if (!fault) return route(line, { url, body });
    fault.times--;
    if (fault.takesEffect) route(line, { url, body });
    return { body: { message: fault.message ?? "Server Error" }, ...fault };
  }

  const server = createServer(async (request, response) => {
    const { status = 200, headers, body, hangsUp } = await answer(request);
    if (hangsUp) response.destroy();
    else response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  hub.url = `http://127.0.0.1:${server.address().port}${prefix}`;
  hub.close = () => server.close().closeAllConnections();
  return hub;
}
