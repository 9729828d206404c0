import { expect } from "vitest";
import { CASES, REPO, SHA } from "./github.cases";
import { parametersOf, shipped, test as base, vendors, type Service, type Tool } from "./harness";

const contract = vendors.github();
const manifest = shipped("github");
const cases = Object.entries(CASES).map(([action, call]) => ({ action, ...call }));
const TOKEN = "github_pat_of_the_contract_tests";

const test = base.extend<{ service: Service; github: Tool }>({
  service: async ({ serve }, use) => use(await serve(contract)),
  github: async ({ service, equip }, use) => use(await equip("github", service, { GITHUB_TOKEN: TOKEN })),
});

test("every action has a case, which gives every parameter", async ({ github }) => {
  const declared = (await github.actions()).map((action) => [action.name, Object.keys(parametersOf(action)).sort()]);
  const given = cases.map((call) => [call.action, Object.keys(call.arguments).sort()]);
  expect(Object.fromEntries(given)).toEqual(Object.fromEntries(declared));
});

test.for(cases)("$action is $operation, and asks unless it is a GET", async (call, { service, github }) => {
  expect(await github.data(call.action, call.arguments)).not.toEqual({});

  expect(service.received.map(({ operation }) => operation)).toEqual([call.operation]);
  const { method, path, query, body, headers } = service.last(call.operation);
  expect([path, Object.fromEntries(query), body]).toEqual([call.path, call.query ?? {}, call.body]);
  expect(headers).toMatchObject({
    authorization: `Bearer ${TOKEN}`,
    accept: call.accept ?? "application/vnd.github+json",
    "user-agent": expect.stringMatching(/^Toolroom\//) as string,
  });
  const shown = { kind: "text", text: expect.stringContaining(`${method} ${service.url}${path}`) as string };
  expect(github.approved).toMatchObject(method === "GET" ? [] : [{ preview: shown }]);
});

test("every field that is kept or counted is in GitHub's schema", () => {
  const unknown = cases.flatMap(({ action, operation }) => {
    const { at, total = [], keep = [] } = manifest.actions?.[action]?.response ?? {};
    const fields = [total, keep.map((field) => (at ? `${at}.${field}` : field))].flat();
    return fields.filter((field) => !contract.describes(contract.route(operation), field)).map((it) => [action, it]);
  });
  expect(unknown).toEqual([]);
});

test("every example, and every choice that a parameter offers, is one that GitHub takes", async ({ github }) => {
  expect(manifest.base_url).toBe(contract.address);
  for (const example of manifest.examples) await github.data(example.action, example.arguments);
  for (const action of await github.actions()) {
    for (const [name, { enum: choices = [] }] of Object.entries(parametersOf(action))) {
      for (const choice of choices)
        await github.data(action.name, { ...CASES[action.name]?.arguments, [name]: choice });
    }
  }
});

test("every listing goes on by GitHub's Link header, and ends with it", async ({ service, github }) => {
  for (const { action, operation, path, arguments: given } of cases.filter((call) => "page" in call.arguments)) {
    const link = (page: number, rel: string) => `<${service.url}${path}?per_page=5&page=${page}>; rel="${rel}"`;
    service.answer(operation, { headers: { link: `${link(2, "prev")}, ${link(4, "next")}` } });
    expect(await github.data(action, given), action).toMatchObject({ next_page: 4, items: expect.any(Array) as [] });
    service.answer(operation, { headers: { link: link(2, "prev") } });
    expect(await github.data(action, given), action).not.toHaveProperty("next_page");
  }
});

test("an answer is cut down to its kept fields", async ({ github }) => {
  expect(await github.data("list_branches", REPO)).toEqual({
    items: [{ name: "master", commit: { sha: expect.stringMatching(/^\w{40}$/) as string }, protected: true }],
  });
});

test("the top folder is listed with no path, and a file of JSON is read as text", async ({ service, github }) => {
  await github.data("list_files", REPO);
  expect(service.last("repos/get-content").path).toBe("/repos/acme/site/contents");

  const text = '{ "name":  "site" }\n';
  service.answer("repos/get-content", { headers: { "content-type": "application/vnd.github.raw+json" }, body: text });
  expect(await github.data("read_file", { ...REPO, path: "package.json" })).toEqual({ text });
});

test("a merge is of one commit, and GitHub's reason for refusing it is passed on", async ({ service, github }) => {
  const pull = { ...REPO, number: 7 };
  for (const sha of [undefined, "", "main"]) {
    expect(await github.call("merge_pull_request", { ...pull, sha })).toMatchObject({ code: "invalid_arguments" });
  }
  expect(service.received).toEqual([]);

  service.answer("pulls/merge", { status: 409, body: { message: "Head branch was modified." } });
  expect(await github.call("merge_pull_request", { ...pull, sha: SHA })).toMatchObject({
    code: "rejected",
    message: "127.0.0.1 answered 409 Conflict. Head branch was modified.",
  });
});

test("operations picked from GitHub's own description make a working tool", async ({ company, service, equip }) => {
  const add = ["tools", "add", vendors.githubFile(), "--id", "picked", "--yes"];
  expect((await company.cli(...add)).stderr).toContain("Pick fewer operations.");
  await company.json(...add, "--operation", "repos/get-content", "--operation", "issues_create");
  const picked = await equip("picked", service, { PICKED_TOKEN: TOKEN });

  await picked.data("repos_get_content", { ...REPO, path: "src/main.rs" });
  expect(service.last("repos/get-content").path).toBe("/repos/acme/site/contents/src/main.rs");
  expect(await picked.data("issues_create", { ...REPO, title: "Leak" })).toMatchObject({ number: 1347 });
  expect(service.last("issues/create").body).toEqual({ title: "Leak" });
  expect(picked.asked).toEqual(["issues_create"]);
});
