// Invariant 9: while the app is the host, an agent with a shell cannot approve itself.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../harness";

const CALCULATOR = [{ tool: "calculator", level: "full" }];

test("the CLI cannot answer a request", async ({ company, app, agent }) => {
  company.configure({ call_wait_seconds: 0 });
  const ada = await company.hire("Ada", "file_manager");
  company.furnish(ada, { "keep.txt": "" });
  await app.launch();
  await agent.workAs(ada);
  const remove = () => agent.call("file_manager_delete", { path: "keep.txt" });
  const { request_id = "" } = await remove();

  const approval = await company.cli("requests", "approve", request_id);

  expect(approval.code).toBe(1);
  expect(approval.stderr).toMatch(/window|popup/);
  expect(await remove()).toMatchObject({ status: "pending", request_id });
  expect(existsSync(join(ada.workspace, "keep.txt"))).toBe(true);
});

test("a grant from the CLI takes effect only once the popup confirms it", async ({ company, app }) => {
  const ada = await company.hire("Ada");
  await app.launch();

  const denied = company.cli("grant", ada.id, "calculator");
  let popup = await app.popup();
  await popup.click("Deny…");
  await popup.click("Deny");
  expect((await denied).code).toBe(1);
  await app.popupClosed();

  const approved = company.cli("grant", ada.id, "calculator");
  popup = await app.popup();
  await popup.shows("typed in a terminal");
  expect(await company.holdings(ada.id)).toEqual([]);
  await popup.click("Approve");
  expect((await approved).code).toBe(0);
  expect(await company.holdings(ada.id)).toEqual(CALCULATOR);
});

test("a hand edit takes effect only once the popup confirms it, restart or not", async ({ company, app }) => {
  const ada = await company.hire("Ada");
  const calculate = () => company.cli("call", "--as", ada.id, "calculator", "evaluate", '{"expression": "1 + 1"}');
  await app.launch();

  company.folder(`home/employees/${ada.id}/tools`, { "manifest.yaml": "custom_tools: [calculator]\n" });
  await (await app.popup()).within(".diff .added").shows("custom_tools: [calculator]");
  expect((await calculate()).code).toBe(1);

  await app.quit();
  await app.launch();
  const popup = await app.popup();
  expect((await calculate()).code).toBe(1);

  await popup.click("Approve");
  await expect.poll(() => company.holdings(ada.id)).toEqual(CALCULATOR);
  expect((await calculate()).code).toBe(0);
});
