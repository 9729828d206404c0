import { readlinkSync } from "node:fs";
import { expect } from "vitest";
import { test } from "../harness";

test("with a display and no host, the stdio bridge starts the app", async ({ company, desktop, agent }) => {
  const ada = await company.hire("Ada", "calculator");
  expect(company.hostPid()).toBeUndefined();

  await agent.workAs(ada);

  expect(await agent.call("calculator_evaluate", { expression: "6 * 7" })).toMatchObject({ status: "success" });
  expect(readlinkSync(`/proc/${String(company.hostPid())}/exe`)).toContain("toolroom-desktop");
  await expect.poll(() => desktop.windows()).toHaveLength(1);
});
