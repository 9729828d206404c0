import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../harness";
import type { StdioSettings } from "../harness/agent";

const REPORT = "Revenue rose by 4%.\n";

test("hire, grant, deny, approve, undo and restart", async ({ company, desktop, app, agent }) => {
  const project = company.folder("project", { "report.md": REPORT, "notes/todo.txt": "Ship it.\n" });
  const report = join(project, "report.md");
  await app.launch();

  // Hire, and connect with the settings that the window shows.
  await app.window.within('[data-target="vacancy"]').click();
  await app.panel.fill("Name", "Ada");
  await app.panel.fill("Role", "Engineer");
  await app.panel.fill("Project folder", project);
  await app.panel.click("Hire");
  const snippet = app.panel.part("Connection").within("pre");
  await snippet.shows("mcpServers");
  const { toolroom } = (JSON.parse(await snippet.text()) as { mcpServers: { toolroom: StdioSettings } }).mcpServers;
  const ada = toolroom.args.at(-1) ?? "";
  await agent.overStdio(toolroom, project);
  await app.panel.shows("Connected");

  // A new hire holds nothing.
  expect(await agent.call("file_manager_read", { path: "report.md" })).toMatchObject({ status: "denied" });

  // The drag reaches the agent without a reconnection.
  await app.shelved("file_manager").dragTo(app.employee(ada));
  await app.notice.shows("Ada now holds File Manager.");
  await expect.poll(() => agent.listChanges).toBeGreaterThan(0);
  const listing = await agent.call("file_manager_list", { recursive: true });
  expect(JSON.stringify(listing.data)).toContain("notes/todo.txt");
  expect(await agent.call("file_manager_read", { path: "report.md" })).toMatchObject({ data: { content: REPORT } });

  // A delete opens the popup, as a window of its own.
  const refused = agent.call("file_manager_delete", { path: "report.md" });
  let popup = await app.popup();
  expect(await desktop.windows()).toHaveLength(2);
  await popup.within(".facts").shows("Ada");
  await popup.part("Preview").shows("Delete report.md");

  // Stray keys approve nothing, whether they go on without a break or land on Approve after one.
  await app.strike(popup, "l", "s", "Return", "Tab", "space", "y", "Return", "Tab", "Return");
  await popup.within('.approve[aria-disabled="false"]').shows("Approve once");
  await desktop.press("shift+Tab", "Return");
  await popup.shows("Type approve");
  await app.strike(popup, "y", "Return", "Tab", "space", "Return");
  expect(await popup.texts(".approve:focus")).toEqual(["Approve once"]);
  expect(await company.requests()).toHaveLength(1);

  // Deny leaves the file, and the agent reads why.
  await popup.click("Deny…");
  await popup.fill("Your reason", "The board still needs it.");
  await popup.click("Deny");
  expect(await refused).toMatchObject({ status: "denied", message: "The CEO said no: The board still needs it." });
  expect(readFileSync(report, "utf8")).toBe(REPORT);
  await app.popupClosed();

  // Approve deletes it, and the waiting call returns.
  const approved = agent.call("file_manager_delete", { path: "report.md" });
  popup = await app.popup();
  await popup.click("Approve once");
  expect(await approved).toMatchObject({ status: "success" });
  expect(existsSync(report)).toBe(false);
  await app.popupClosed();

  // Undo brings it back.
  await app.open("Activity");
  await app.panel.click("Undo");
  await app.panel.shows("Undone");
  expect(readFileSync(report, "utf8")).toBe(REPORT);

  // All of it is still there after a restart.
  await agent.client.close();
  await app.quit();
  await app.launch();
  await app.held(ada, "file_manager").click();
  await app.panel.part("Tools held").within(".list").shows("File Manager");
  await app.open("Activity");
  await expect.poll(() => app.panel.texts(".entry strong")).toEqual(["delete", "delete", "read", "list", "read"]);
  expect(await app.panel.texts(".entry .badge")).toEqual(["Undone", "Denied", "Done", "Done", "Denied"]);
  expect(readFileSync(report, "utf8")).toBe(REPORT);
});
