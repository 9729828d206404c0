/** A call with every one of its action's parameters, and the request that GitHub must get. */
export interface Case {
  operation: string;
  arguments: Record<string, unknown>;
  path: string;
  query?: Record<string, string>;
  body?: unknown;
  /** In place of GitHub's usual JSON. */
  accept?: string;
}

export const REPO = { owner: "acme", repo: "site" };
export const SHA = "6dcb09b5b57875f334f61aebed695e2e4193db5e";

const AT = "/repos/acme/site";
const SINCE = "2026-03-01T00:00:00Z";
const SEVENTH = { ...REPO, number: 7 };

/** The same call, for the third page of five. */
function paged(call: Case): Case {
  return {
    ...call,
    arguments: { ...call.arguments, limit: 5, page: 3 },
    query: { ...call.query, per_page: "5", page: "3" },
  };
}

/** A call whose own arguments go by the same names in the query. */
function filtered(operation: string, path: string, query: Record<string, string>, where: object = REPO): Case {
  return { operation, arguments: { ...where, ...query }, path, query };
}

/** A call whose own arguments go by the same names in the body. */
function posted(operation: string, path: string, body: object, where: object = REPO): Case {
  return { operation, arguments: { ...where, ...body }, path, body };
}

const ISSUE = { title: "Leak", body: "It drips.", labels: ["bug"], assignees: ["ada"] };
const ISSUE_FILTERS = {
  state: "all",
  assignee: "none",
  creator: "ada",
  since: SINCE,
  sort: "updated",
  direction: "asc",
};
const REMARKS = [{ path: "src/login.ts", line: 12, side: "LEFT", body: "Why?" }];

export const CASES: Record<string, Case> = {
  whoami: { operation: "users/get-authenticated", arguments: {}, path: "/user" },

  list_repos: paged(
    filtered("repos/list-for-authenticated-user", "/user/repos", { visibility: "private", sort: "created" }, {}),
  ),
  get_repo: { operation: "repos/get", arguments: REPO, path: AT },
  create_repo: {
    operation: "repos/create-for-authenticated-user",
    arguments: { name: "handbook", description: "How we work", private: false, with_readme: true },
    path: "/user/repos",
    body: { name: "handbook", description: "How we work", private: false, auto_init: true },
  },

  list_branches: paged({ operation: "repos/list-branches", arguments: REPO, path: `${AT}/branches` }),
  create_branch: {
    operation: "git/create-ref",
    arguments: { ...REPO, branch: "fix/login", sha: SHA },
    path: `${AT}/git/refs`,
    body: { ref: "refs/heads/fix/login", sha: SHA },
  },
  list_commits: paged({
    operation: "repos/list-commits",
    arguments: { ...REPO, ref: "fix/login", path: "src/a b.ts", author: "ada", since: SINCE },
    path: `${AT}/commits`,
    query: { sha: "fix/login", path: "src/a b.ts", author: "ada", since: SINCE },
  }),
  // With its slash as it is, this branch would be the comments of a commit.
  get_commit: {
    operation: "repos/get-commit",
    arguments: { ...REPO, ref: "fix/comments" },
    path: `${AT}/commits/fix%2Fcomments`,
  },

  list_files: filtered("repos/get-content", `${AT}/contents/src/api`, { ref: "v1" }, { ...REPO, path: "src/api" }),
  read_file: {
    ...filtered(
      "repos/get-content",
      `${AT}/contents/docs/a%20%23b.md`,
      { ref: "v1" },
      { ...REPO, path: "docs/a #b.md" },
    ),
    accept: "application/vnd.github.raw+json",
  },
  write_file: {
    operation: "repos/create-or-update-file-contents",
    arguments: { ...REPO, path: "docs/a.md", content: "Grüße\n", message: "Greet", branch: "main", sha: SHA },
    path: `${AT}/contents/docs/a.md`,
    body: { content: Buffer.from("Grüße\n").toString("base64"), message: "Greet", branch: "main", sha: SHA },
  },

  list_issues: paged({
    operation: "issues/list-for-repo",
    arguments: { ...REPO, ...ISSUE_FILTERS, labels: ["bug", "help wanted"] },
    path: `${AT}/issues`,
    query: { ...ISSUE_FILTERS, labels: "bug,help wanted" },
  }),
  get_issue: { operation: "issues/get", arguments: SEVENTH, path: `${AT}/issues/7` },
  create_issue: posted("issues/create", `${AT}/issues`, ISSUE),
  update_issue: posted("issues/update", `${AT}/issues/7`, { ...ISSUE, assignees: [], state: "open" }, SEVENTH),
  close_issue: {
    operation: "issues/update",
    arguments: { ...SEVENTH, reason: "not_planned" },
    path: `${AT}/issues/7`,
    body: { state: "closed", state_reason: "not_planned" },
  },
  list_comments: paged({ operation: "issues/list-comments", arguments: SEVENTH, path: `${AT}/issues/7/comments` }),
  comment: posted("issues/create-comment", `${AT}/issues/7/comments`, { body: "Seen." }, SEVENTH),

  list_pull_requests: paged(
    filtered("pulls/list", `${AT}/pulls`, {
      state: "closed",
      head: "acme:fix/login",
      base: "main",
      sort: "popularity",
      direction: "desc",
    }),
  ),
  get_pull_request: { operation: "pulls/get", arguments: SEVENTH, path: `${AT}/pulls/7` },
  get_pull_request_diff: {
    operation: "pulls/get",
    arguments: SEVENTH,
    path: `${AT}/pulls/7`,
    accept: "application/vnd.github.diff",
  },
  list_pull_request_files: paged({ operation: "pulls/list-files", arguments: SEVENTH, path: `${AT}/pulls/7/files` }),
  list_reviews: paged({ operation: "pulls/list-reviews", arguments: SEVENTH, path: `${AT}/pulls/7/reviews` }),
  list_review_comments: paged({
    operation: "pulls/list-review-comments",
    arguments: SEVENTH,
    path: `${AT}/pulls/7/comments`,
  }),
  create_pull_request: posted("pulls/create", `${AT}/pulls`, {
    title: "Fix login",
    head: "fix/login",
    base: "main",
    body: "Fixes #6.",
    draft: true,
  }),
  review_pull_request: {
    operation: "pulls/create-review",
    arguments: { ...SEVENTH, verdict: "REQUEST_CHANGES", body: "Nearly.", sha: SHA, comments: REMARKS },
    path: `${AT}/pulls/7/reviews`,
    body: { event: "REQUEST_CHANGES", body: "Nearly.", commit_id: SHA, comments: REMARKS },
  },
  close_pull_request: {
    operation: "pulls/update",
    arguments: SEVENTH,
    path: `${AT}/pulls/7`,
    body: { state: "closed" },
  },
  merge_pull_request: {
    operation: "pulls/merge",
    arguments: { ...SEVENTH, sha: SHA, method: "squash", title: "Fix login", message: "On Safari." },
    path: `${AT}/pulls/7/merge`,
    body: { sha: SHA, merge_method: "squash", commit_title: "Fix login", commit_message: "On Safari." },
  },

  list_workflow_runs: paged({
    operation: "actions/list-workflow-runs-for-repo",
    arguments: { ...REPO, branch: "main", sha: SHA, event: "push", status: "failure" },
    path: `${AT}/actions/runs`,
    query: { branch: "main", head_sha: SHA, event: "push", status: "failure" },
  }),
  get_workflow_run: {
    operation: "actions/get-workflow-run",
    arguments: { ...REPO, run_id: 30433642000 },
    path: `${AT}/actions/runs/30433642000`,
  },
  list_workflow_jobs: paged({
    operation: "actions/list-jobs-for-workflow-run",
    arguments: { ...REPO, run_id: 9 },
    path: `${AT}/actions/runs/9/jobs`,
  }),

  search_repos: paged({
    operation: "search/repos",
    arguments: { query: "language:c++ org:acme", sort: "stars" },
    path: "/search/repositories",
    query: { q: "language:c++ org:acme", sort: "stars" },
  }),
  search_issues: paged({
    operation: "search/issues-and-pull-requests",
    arguments: { query: "leak is:issue", sort: "comments" },
    path: "/search/issues",
    query: { q: "leak is:issue", sort: "comments" },
  }),
  search_code: paged({
    operation: "search/code",
    arguments: { query: "parse org:acme" },
    path: "/search/code",
    query: { q: "parse org:acme" },
    accept: "application/vnd.github.text-match+json",
  }),
};
