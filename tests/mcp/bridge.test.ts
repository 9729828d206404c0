import { expect } from "vitest";
import { test } from "../harness";

test.for(["SIGTERM", "SIGKILL"] as const)(
  "with no display the bridge starts a host, and outlives its %s",
  async (signal, { company, agent }) => {
    const ada = await company.hire("Ada", "calculator");
    const calculate = () => agent.call("calculator_evaluate", { expression: "6 * 7" });
    expect(company.hostPid()).toBeUndefined();

    await agent.workAs(ada);
    expect(await calculate()).toMatchObject({ status: "success" });
    const first = company.hostPid();
    expect(first).toBeDefined();

    await company.stopHost(signal);
    expect(await calculate()).toMatchObject({ status: "success" });
    expect([undefined, first]).not.toContain(company.hostPid());

    const heard = agent.listChanges;
    await company.json("grant", ada.id, "notes");
    await expect.poll(() => agent.listChanges).toBeGreaterThan(heard);
    expect(await agent.toolNames()).toContain("notes_create");
  },
);
