import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect } from "vitest";
import { Sdk, shipped, test } from "./harness";
import { gitHubActions, listening } from "./servers/operations";

const project = "acme/shop";
const plain = (body: string) => ({ headers: { "content-type": "text/plain" }, body });

test("every action keeps to GitHub's description", async ({ company, serve, equip }) => {
  const { service, tool } = await gitHubActions({ company, serve, equip });
  const log = ["checking out", "\u001b[31merror\u001b[0m: 1 test failed", "done"];
  const archive = Buffer.alloc(3 << 20, "PK\xff", "latin1");
  const credentials: unknown[] = [];
  const storage = createServer(({ url, headers }, response) => {
    credentials.push(headers.authorization);
    response.end(
      url === "/zip" ? archive : `\uFEFF${log.map((line) => `2026-03-31T14:00:00.1234567Z ${line}\r\n`).join("")}`,
    );
  });
  const host = `127.0.0.1:${await listening(storage)}`;
  await company.json("hosts", "allow", host, "--tool", "ci_cd", "--private");
  service.answer("actions/download-job-logs-for-workflow-run", {
    status: 302,
    headers: { location: `http://${host}/log` },
  });
  service.answer("actions/download-artifact", { status: 302, headers: { location: `http://${host}/zip` } });
  service.answer("actions/list-workflow-runs-for-repo", { headers: { link: `<${service.url}?page=2>; rel="next"` } });

  const data: Record<string, unknown> = {};
  for (const { action, arguments: args } of shipped("ci_cd").examples) data[action] = await tool.data(action, args);
  expect(await tool.untried()).toEqual([]);
  expect(tool.asked).toEqual(["cancel", "retry", "trigger"]);
  expect(data).toMatchObject({
    whoami: { github: "octocat" },
    workflows: { workflows: [{ name: "CI" }, { name: "Linter" }] },
    runs: { next_cursor: "2", runs: [{ name: "Build", status: "queued" }] },
    status: { id: 41, status: "failed", jobs: [{ id: 7, status: "failed", failed_steps: ["Test"] }] },
    logs: { output: "error: 1 test failed" },
    artifacts: { artifacts: [{ id: 11, bytes: 556 }, { id: 13 }] },
    trigger: { id: expect.any(Number) as number },
  });
  expect(readFileSync(join(tool.employee.workspace, "coverage.zip")).equals(archive)).toBe(true);
  expect(credentials).toEqual([undefined, undefined]);
  await company.json("undo", (await company.log()).find(({ action }) => action === "download_artifact")?.call_id ?? "");
  expect(existsSync(join(tool.employee.workspace, "coverage.zip"))).toBe(false);
  expect(await tool.data("logs", { project, job: 7, lines: 1 })).toEqual({ output: "done", earlier_lines: 2 });
  expect(await tool.data("logs", { project, job: 7, until_line: 1 })).toEqual({ output: "checking out" });

  // An approval is for the commit that was shown.
  const commit = service.example("repos/get-commit") as { sha: string };
  expect(tool.approved[0]?.preview).toMatchObject({
    text: 'Input environment = "staging"',
    headings: expect.arrayContaining([
      ["Project", project],
      ["Commit", commit.sha],
    ]) as [],
  });
  const deploy = { project, workflow: "deploy.yml", ref: "release/2" };
  await company.json("requests", "approve", (await tool.attempt("trigger", deploy, "--wait", "0")).request_id ?? "");
  service.answer("repos/get-commit", { body: { ...commit, sha: "f".repeat(40) } });
  expect(await tool.attempt("trigger", deploy, "--wait", "0")).toMatchObject({ status: "pending" });
  expect(await tool.call("cancel", { project, run: 41 })).toMatchObject({ code: "already_ended" });

  service.answer("actions/list-workflow-runs", { body: { total_count: 0, workflow_runs: [] } });
  expect(await tool.data("runs", { project, workflow: "ci.yml", status: "running", cursor: "2" })).toEqual({ runs: [] });
  expect(service.last("actions/list-workflow-runs").query.toString()).toBe("status=in_progress&per_page=20&page=2");
  expect((await tool.call("runs", { project: "acme/shop/../x" })).message).toContain("owner/repository");
  service.answer("users/get-authenticated", { status: 401, body: { message: "Bad credentials" } });
  expect(await tool.testConnection()).toContain("Bad credentials");
  await tool.set("GITLAB_TOKEN", "another-token");
  expect((await tool.call("runs", { project })).message).toContain("Give `provider`");
});

const gitLab = Sdk.pypi({
  packages: ["python-gitlab==9.1.0"],
  address: "https://gitlab.com",
  headers: ["private-token"],
  setup: `
    import gitlab
    client = gitlab.Gitlab(url, private_token="token-of-the-contract-tests")
    project = client.projects.get("acme/web/shop", lazy=True)
    pipeline, job = project.pipelines.get(41, lazy=True), project.jobs.get(7, lazy=True)
    first = dict(per_page=20, page=1)`,
  // The SDK sends an empty object where there is nothing to say.
  normalize: (request) => ({ ...request, body: request.body ?? {} }),
});

test("every action sends what GitLab's SDK does", async ({ serve, equip }) => {
  const service = await serve(gitLab);
  const tool = await equip("ci_cd", service, {
    GITLAB_BASE_URL: service.url,
    GITLAB_TOKEN: "token-of-the-contract-tests",
  });
  const pipeline = { id: 41, status: "running", ref: "main", sha: "abc", source: "push" };
  const jobs = [
    {
      id: 7,
      name: "test",
      stage: "check",
      status: "failed",
      failure_reason: "script_failure",
      artifacts_file: { size: 2 },
    },
    { id: 8, name: "deploy", status: "canceled" },
  ];
  const child = { id: 50, project_id: 3, status: "failed" };
  const answers = {
    "GET pipelines": { body: [pipeline], headers: { link: `<${service.url}/api/v4?page=3>; rel="next"` } },
    "GET pipelines/41": { body: pipeline },
    "GET pipelines/41/jobs": { body: jobs },
    "GET pipelines/41/bridges": { body: [{ id: 9, name: "child", status: "failed", downstream_pipeline: child }] },
    "GET jobs/7/trace": plain("section_start:1:step\r\u001b[0K\u001b[31mFAILED\u001b[0;m\n"),
    "GET jobs/7/artifacts": plain("PK"),
    "GET repository/commits/release%2F2": { body: { id: "abc", title: "Release" } },
    "POST pipeline": { status: 201, body: { ...pipeline, status: "pending" } },
    "POST pipelines/41/cancel": { body: pipeline },
    "POST pipelines/41/retry": { status: 201, body: pipeline },
  };
  const at = (operation: string) => operation.replace(" ", " /api/v4/projects/acme%2Fweb%2Fshop/");
  for (const [operation, answer] of Object.entries(answers)) service.answer(at(operation), answer);
  service.answer("GET /api/v4/user", { body: { id: 1, username: "ada" } });

  const [look, commit] = ["project.pipelines.get(41)", 'project.commits.get("release/2")'];
  const allJobs = `${look}, pipeline.jobs.list(per_page=100, page=1)`;
  const order = { ref: "release/2", inputs: { size: 2 }, variables: [{ key: "MODE", value: "dry" }] };
  // A call that asks is prepared before the approval, and again after it.
  const cases: [string, object, string, unknown][] = [
    [
      "runs",
      { branch: "main", status: "cancelled", cursor: "2" },
      'project.pipelines.list(ref="main", status="canceled", per_page=20, page=2)',
      { next_cursor: "3", runs: [{ id: 41, status: "running", commit: "abc" }] },
    ],
    [
      "status",
      { run: 41 },
      `${look}, pipeline.jobs.list(**first), pipeline.bridges.list(**first)`,
      {
        jobs: [
          { reason: "script_failure" },
          { status: "cancelled" },
          { id: 9, downstream: { run: 50, project: "3", status: "failed" } },
        ],
      },
    ],
    ["logs", { job: 7 }, "job.trace()", { output: "FAILED" }],
    ["artifacts", { run: 41 }, "pipeline.jobs.list(**first)", { artifacts: [{ id: 7, bytes: 2 }] }],
    ["download_artifact", { artifact: 7, destination: "a.zip" }, "job.artifacts()", { bytes: 2 }],
    [
      "trigger",
      { ...order, variables: { MODE: "dry" } },
      `${commit}, ${commit}, project.pipelines.create(${JSON.stringify(order)})`,
      { id: 41, status: "queued" },
    ],
    ["cancel", { run: 41 }, `${look}, ${look}, pipeline.cancel()`, undefined],
    ["retry", { run: 41 }, `${allJobs}, ${allJobs}, pipeline.retry()`, undefined],
  ];
  const everyAction = async () => {
    const results = [await tool.data("whoami")];
    for (const [action, args] of cases) results.push(await tool.data(action, { project: "acme/web/shop", ...args }));
    return results;
  };
  const { ours } = await gitLab.compare(
    service,
    everyAction,
    `[client.auth(), ${cases.map(([, , call]) => call).join()}]`,
  );
  expect(ours).toMatchObject([{ gitlab: "ada" }, ...cases.map(([, , , data]) => data)]);
  expect(await tool.untried()).toEqual(["workflows"]);
  expect((await tool.call("workflows", { project })).message).toContain("one pipeline");

  service.answer(at("GET pipelines/41/jobs"), { body: [] });
  expect(await tool.call("retry", { project: "acme/web/shop", run: 41 })).toMatchObject({
    code: "nothing_failed",
    hints: ['It started run 50 of project "3", which did not pass. Retry that one.'],
  });
  service.answer(at("GET pipelines"), { body: [] });
  expect(await tool.data("runs", { project: "acme/web/shop" })).toEqual({ runs: [] });
  service.answer("GET /api/v4/user", { status: 401, body: { message: "401 Unauthorized" } });
  expect(await tool.call("whoami")).toMatchObject({ code: "unauthorized" });
});
