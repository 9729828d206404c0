import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, inject } from "vitest";
import type { EmployeeView, NewToken } from "../../ui/src/api/generated";
import { test as base } from "../harness";
import { until } from "../harness/until";

const DESK_ACTIONS = ["toolroom_call", "toolroom_find", "toolroom_read_more", "toolroom_request_access"];

describe.each(["HTTP", "stdio"])("over %s", (transport) => {
  /** Ada holds the file manager, and the agent is connected as her to `toolroom serve`. */
  const test = base.extend<{ ada: EmployeeView }>({
    ada: async ({ company, agent }, use) => {
      const host = await company.start(inject("cli"), ["serve", "--json"]);
      await host.firstLine();
      const ada = await company.hire("Ada", "file_manager");
      if (transport === "stdio") {
        await agent.workAs(ada);
      } else {
        const { url } = await company.connection(ada.id);
        const { token } = await company.json<NewToken>("token", ada.id);
        await agent.overHttp(url ?? "", { Authorization: `Bearer ${token}` });
      }
      await use(ada);
      await agent.client.close();
      await host.stop();
    },
  });

  test("the list follows grants, and the agent is told", async ({ company, agent, ada }) => {
    const others = async () => (await agent.toolNames()).filter((name) => !name.startsWith("file_manager_")).sort();
    expect(await others()).toEqual(DESK_ACTIONS);

    const beforeGrant = agent.listChanges;
    await company.json("grant", ada.id, "calculator");
    await expect.poll(() => agent.listChanges).toBeGreaterThan(beforeGrant);
    expect(await others()).toEqual(["calculator_evaluate", ...DESK_ACTIONS]);

    const beforeRevoke = agent.listChanges;
    await company.json("revoke", ada.id, "calculator");
    await expect.poll(() => agent.listChanges).toBeGreaterThan(beforeRevoke);
    expect(await others()).toEqual(DESK_ACTIONS);
  });

  test("a call carries its outcome, and only a failure is marked as one", async ({ company, agent, ada }) => {
    company.furnish(ada, { "plan.md": "Ship it.\n" });
    const read = (args: Record<string, unknown>) =>
      agent.client.callTool({ name: "file_manager_read", arguments: args });

    const found = await read({ path: "plan.md" });
    expect(found).toMatchObject({ structuredContent: { status: "success", data: { content: "Ship it.\n" } } });
    expect(found.isError).toBeFalsy();
    expect(JSON.stringify(found.content)).toContain("Ship it.");
    expect(await read({ path: 7 })).toMatchObject({ isError: true, structuredContent: { code: "invalid_arguments" } });
  });

  test("an agent finds a tool, asks for it, and calls it without listing again", async ({ company, agent, ada }) => {
    const calculate = () =>
      agent.call("toolroom_call", { tool: "calculator", action: "evaluate", arguments: { expression: "6 * 7" } });
    expect(JSON.stringify((await agent.call("toolroom_find", { query: "calculator" })).data)).toContain("calculator");
    expect(await calculate()).toMatchObject({ status: "denied" });

    const asking = agent.call("toolroom_request_access", { tool: "calculator", reason: "To check the totals." });
    const request = await until("the request", async () => (await company.requests())[0]);
    expect(request).toMatchObject({ kind: "access", employee: ada.id, tool: "calculator" });
    await company.json("requests", "approve", request.id);

    expect(await asking).toMatchObject({ status: "success" });
    expect(await calculate()).toMatchObject({ status: "success", data: { result: "42" } });
  });

  test("long output is cut, and the rest can be read", async ({ company, agent, ada }) => {
    company.furnish(ada, { "long.txt": `${"All work and no play. ".repeat(3000)}THE END\n` });

    const cut = await agent.call("file_manager_read", { path: "long.txt" });
    expect(JSON.stringify(cut)).not.toContain("THE END");
    expect(cut.hints?.join()).toContain("toolroom_read_more");

    const { next_offset } = cut.data as { next_offset: number };
    const rest = await agent.call("toolroom_read_more", { call_id: cut.call_id, offset: next_offset });
    expect(JSON.stringify(rest)).toContain("THE END");
  });

  test("a pending call runs on the retry after its approval, and only once", async ({ company, agent, ada }) => {
    await company.json("settings", "set", "call_wait_seconds", "0");
    company.furnish(ada, { "old.txt": "" });
    const file = join(ada.workspace, "old.txt");
    const remove = () => agent.call("file_manager_delete", { path: "old.txt" });

    const { status, request_id = "" } = await remove();
    expect(status).toBe("pending");
    expect(await remove()).toMatchObject({ status: "pending", request_id });
    await company.json("requests", "approve", request_id);
    expect(existsSync(file)).toBe(true);

    await expect.poll(remove).toMatchObject({ status: "success" });
    expect(existsSync(file)).toBe(false);

    company.furnish(ada, { "old.txt": "" });
    expect(await remove()).toMatchObject({ status: "pending" });
  });
});
