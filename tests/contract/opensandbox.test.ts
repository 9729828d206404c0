import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { shipped, test } from "./harness";
import { cancel, openSandbox, SANDBOX, stream } from "./servers/operations";

const INIT = { type: "init", text: "run-7" };
const END = { type: "execution_complete" };
const printed = (text: string) => ({ type: "stdout", text });
const file = (body: string, status = 200) => ({
  status,
  headers: { "content-type": "application/octet-stream" },
  body,
});
const sandbox = "sbx-1";

test("every action keeps to both descriptions", async ({ company, serve, equip }) => {
  const { server, daemon, tool, headers } = await openSandbox({ company, serve, equip });
  const page = (items: object[], hasNextPage: boolean) => {
    const pagination = { page: 1, pageSize: 1, totalItems: 2, totalPages: 2, hasNextPage };
    server.answer("GET /sandboxes", { body: { items, pagination } });
  };
  page([SANDBOX], true);
  stream(daemon, "runCommand", [INIT, printed("45"), { type: "stderr", text: "done" }, END], "");
  stream(daemon, "runCode", [
    INIT,
    printed("a"),
    printed("b\nc"),
    { type: "result", results: { "text/plain": "1024" } },
    END,
  ]);
  daemon.answer("downloadFile", file("45\n"));
  const data: Record<string, unknown> = {};
  for (const { action, arguments: args } of shipped("opensandbox").examples)
    data[action] = await tool.data(action, args);
  expect(await tool.untried()).toEqual([]);
  expect(tool.asked).toEqual(["create", "delete", "execute_code", "run_command", "write_file"]);
  const summary = { id: sandbox, name: "trial", image: "python:3.12", state: "Running" };
  expect(data).toEqual({
    list: { next_cursor: "2", sandboxes: [summary] },
    create: summary,
    run_command: { output: "45\ndone" },
    execute_code: { output: "ab\nc", result: "1024" },
    read_file: { content: "45\n" },
    download: { path: "chart.png", bytes: 3 },
  });
  expect(readFileSync(join(tool.employee.workspace, "chart.png"), "utf8")).toBe("45\n");
  expect(server.last("POST /sandboxes").body).toMatchObject({ timeout: 600, networkPolicy: { defaultAction: "deny" } });
  expect(daemon.last("uploadFile").body).toEqual({
    metadata: '{"path":"/tmp/sum.py","mode":644}',
    file: "print(sum(range(10)))\n",
  });
  await tool.data("write_file", { sandbox, path: "/copy", from: "chart.png" });
  expect(daemon.last("uploadFile")).toMatchObject({
    body: { file: "45\n" },
    headers: { "open-sandbox-api-key": "key-of-the-contract-tests" },
  });

  page([], false);
  expect(await tool.data("list", { cursor: "2", limit: 1 })).toEqual({ sandboxes: [] });
  expect(server.last("GET /sandboxes").query.toString()).toBe("page=2&pageSize=1");
  daemon.answer("downloadFile", file(`12345a${"é".repeat(20_000)}`, 206));
  expect(await tool.data("read_file", { sandbox, path: "long", offset: 5 })).toMatchObject({ next_offset: 40_004 });
  expect(daemon.last("downloadFile").headers.range).toBe("bytes=0-56389");

  // An address that the CEO has not set gets nothing, and a gateway does not get the server's key.
  server.answer("GET /sandboxes/{sandboxId}/endpoints/{port}", {
    body: { endpoint: new URL(daemon.url).host, headers },
  });
  expect(await tool.call("read_file", { sandbox, path: "long" })).toMatchObject({ code: "wrong_host" });
  await tool.set("INGRESS_BASE_URL", daemon.url);
  await tool.data("read_file", { sandbox, path: "through the gateway" });
  expect(daemon.last("downloadFile").headers).not.toHaveProperty("open-sandbox-api-key");

  server.answer("GET /sandboxes", { status: 401, body: { code: "UNAUTHORIZED", message: "Invalid key" } });
  expect(await tool.call("list")).toMatchObject({ code: "unauthorized" });
});

test("what fails is told, and what is cancelled is stopped", async ({ company, serve, equip }) => {
  const { server, daemon, tool, front } = await openSandbox({ company, serve, equip });
  stream(daemon, "runCommand", [
    INIT,
    printed("no"),
    { type: "error", error: { ename: "CommandExecError", evalue: "2" } },
  ]);
  const command = { sandbox, command: "make" };
  expect(await tool.call("run_command", command)).toMatchObject({
    code: "exit_status",
    data: { exit_code: 2, output: "no" },
  });
  stream(daemon, "runCode", [
    INIT,
    { type: "error", error: { ename: "KeyError", evalue: "3", traceback: ["line 1"] } },
  ]);
  expect(await tool.call("execute_code", { sandbox, code: "{}[3]" })).toMatchObject({
    message: "KeyError: 3",
    data: { traceback: ["line 1"] },
  });
  stream(daemon, "runCommand", [INIT, printed("compiling")]);
  expect(await tool.call("run_command", command)).toMatchObject({ code: "bad_response" });

  front.held = /^POST .*command/;
  await cancel(company, tool, "run_command", command, "compiling");
  await expect.poll(() => daemon.last("interruptCommand").query.get("id")).toBe("run-7");

  const deleted = () => server.received.filter(({ method }) => method === "DELETE").length;
  server.answer("GET /sandboxes/{sandboxId}", {
    body: { ...SANDBOX, status: { state: "Failed", message: "No such image" } },
  });
  expect((await tool.call("create", { image: "nothing" })).message).toContain("No such image");
  server.answer("GET /sandboxes/{sandboxId}", { body: { ...SANDBOX, status: { state: "Pending" } } });
  await cancel(company, tool, "create", { image: "slow" }, "Waiting for the sandbox");
  await expect.poll(deleted).toBe(2);
});

test("a sandbox whose id never came is found by its mark", async ({ company, serve, equip }) => {
  const { server, tool, front } = await openSandbox({ company, serve, equip });
  expect(await tool.call("create", { image: "slow", name: "my trial" })).toMatchObject({ code: "invalid_arguments" });
  expect(tool.approved).toEqual([]);

  const ordered = () => (server.last("POST /sandboxes").body as { metadata: Record<string, string> }).metadata;
  const deleted = () => server.received.filter(({ method }) => method === "DELETE").map(({ path }) => path);
  const pagination = { page: 1, pageSize: 20, totalItems: 2, totalPages: 1, hasNextPage: false };
  server.answer("GET /sandboxes", () => ({
    body: { items: [SANDBOX, { ...SANDBOX, id: "sbx-2", metadata: ordered() }], pagination },
  }));
  front.held = /^POST .*sandboxes$/;
  await cancel(company, tool, "create", { image: "slow" }, "Ordering a sandbox");
  await expect.poll(deleted).toEqual(["/sandboxes/sbx-2"]);
  expect(server.last("GET /sandboxes").query.get("metadata")).toBe(
    `toolroom-order=${ordered()["toolroom-order"] ?? ""}`,
  );

  front.held = undefined;
  server.answer("POST /sandboxes", { status: 500, body: { code: "INTERNAL", message: "Gave up" } });
  server.answer("GET /sandboxes", { body: { items: [SANDBOX], pagination } });
  expect((await tool.call("create", { image: "slower" })).hints?.join()).toContain("A sandbox may exist");
  expect(deleted()).toHaveLength(1);
});

test("no cut leaves a part of a secret", async ({ company, serve, equip }) => {
  const { daemon, tool } = await openSandbox({ company, serve, equip });
  const key = "key-of-the-contract-tests";
  const dots = (count: number) => ".".repeat(count);
  stream(daemon, "runCommand", [INIT, printed(dots(1990) + key), END]);
  expect(await tool.data("run_command", { sandbox, command: "env" })).toEqual({ output: `${dots(1990)}[secret]` });
  stream(daemon, "runCode", [INIT, printed(dots(70_000) + key.slice(0, 5)), printed(`${key.slice(5)}\nnext`), END]);
  expect(await tool.data("execute_code", { sandbox, code: "env()" })).toEqual({ output: `${dots(2000)}…\nnext` });

  const content = `${dots(39_990)}${key} end`;
  daemon.answer("downloadFile", ({ headers }) => {
    const [first = 0, last = 0] = (headers.range?.match(/\d+/g) ?? []).map(Number);
    return file(content.slice(first, last + 1), 206);
  });
  const read = (offset: number) => tool.data("read_file", { sandbox, path: ".env", offset });
  expect(await read(0)).toEqual({ content: dots(39_990), next_offset: 40_000 });
  for (const offset of [39_990, 39_991, 40_000]) expect(await read(offset)).toEqual({ content: "[secret] end" });
  expect(await read(39_990 + key.length)).toEqual({ content: " end" });
});
