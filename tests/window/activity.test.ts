import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../harness";

test("undo says why it refuses a file that has changed since", async ({ company, app, agent }) => {
  const ada = await company.hire("Ada", "file_manager");
  await app.launch();
  await agent.workAs(ada);
  await agent.call("file_manager_write", { path: "plan.md", content: "By the agent.\n" });
  company.furnish(ada, { "plan.md": "By hand, afterwards.\n" });

  await app.open("Activity");
  await app.panel.click("Undo");

  await app.panel.within("[role=alert]").shows("has been edited since");
  expect(readFileSync(join(ada.workspace, "plan.md"), "utf8")).toBe("By hand, afterwards.\n");
});

test("the ledger pages back to the first call, and the tray holds files sent", async ({ company, app, agent }) => {
  const ada = await company.hire("Ada", "calculator", "file_manager");
  company.furnish(ada, { "june.md": "# June\n" });
  await app.launch();
  await agent.workAs(ada);
  await agent.call("file_manager_send", { path: "june.md", note: "The report you asked for." });
  for (let term = 0; term < 25; term++) await agent.call("calculator_evaluate", { expression: `1 + ${term}` });

  await app.open("Activity");
  await expect.poll(() => app.panel.texts(".entry strong")).toEqual(Array(25).fill("evaluate"));
  await app.panel.click("Older");
  await expect.poll(() => app.panel.texts(".entry strong")).toEqual(["send"]);
  await app.panel.within(".entry").click();
  await app.panel.within(".arguments").shows("The report you asked for.");

  await app.panel.click("Files sent to you");
  await app.panel.shows("From Ada");
  expect(await app.panel.texts(".list strong")).toEqual(["june.md"]);
});
