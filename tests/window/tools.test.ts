import { expect } from "vitest";
import type { ToolView } from "../../ui/src/api/generated";
import { test } from "../harness";

test("a tool's page shows its sections, and changes its risk and who it admits", async ({ company, app }) => {
  const ada = await company.hire("Ada", "file_manager");
  await app.launch();
  await app.shelved("file_manager").click();
  await expect.poll(() => app.panel.texts("h3")).toEqual(["Access", "Files", "Definition", "Actions", "Activity"]);

  const definition = app.panel.part("Definition");
  await definition.click("tool.yaml");
  await definition.shows("id: file_manager");

  await app.panel.part("Actions").click("mkdir");
  const mkdir = app.panel.part("Actions").within("details[open]");
  await mkdir.within(".parameters").shows("path string");
  await mkdir.click("Destructive");
  await mkdir.shows("Asks you before it runs.");
  const { actions } = await company.json<ToolView>("tools", "show", "file_manager");
  expect(actions.find(({ name }) => name === "mkdir")?.risk).toBe("destructive");

  const access = app.panel.part("Access");
  await expect.poll(() => access.texts(".link")).toEqual(["HR", "COO", "EA", "CSO", "Ada"]);
  await access.click("Restrict");
  await access.click("Ada");
  await access.click("Restrict");
  await access.shows("Restricted to HR, COO, EA, CSO.");
  expect(await company.holdings(ada.id)).toEqual([]);

  await access.click("Open to everyone");
  await app.dialog.click("Open");
  await access.shows("Anyone can be given this tool.");
});

test("a broken tool shows its file, line and mend until it is mended", async ({ company, app }) => {
  const manifest = (risk: string) => `name: Handbook\ndescription: How we work.\nrisk: ${risk}\n`;
  const edit = (risk: string) => company.folder("home/tools/handbook", { "tool.yaml": manifest(risk) });
  await company.addTool("handbook", manifest("read"));
  await app.launch();
  edit("harmless");

  await app.shelved("handbook").click();
  await app.panel.within(".page-header").shows("Broken");
  const { problem } = await company.json<ToolView>("tools", "show", "handbook");
  expect(problem).toMatch(/tools\/handbook\/tool\.yaml:3: .*harmless.*destructive/s);
  await app.panel.within("[role=alert]").shows(problem ?? "");

  edit("destructive");
  await app.panel.within(".page-header").shows("Ready");
});

test("a tool is added from a folder, and removed", async ({ company, app }) => {
  const folder = company.folder("handbook", {
    "tool.yaml": "name: Handbook\ndescription: How we work.\n",
    "leave.md": "Take it.\n",
  });
  await app.launch();
  await app.open("Tools");
  await app.panel.click("Add a tool");

  await app.panel.fill("Folder", `${folder}-missing`);
  await app.panel.click("Add");
  await app.panel.within("[role=alert]").shows("handbook-missing");

  await app.panel.fill("Folder", folder);
  await app.panel.click("Add");
  await app.panel.part("Files").shows("leave.md");

  await app.panel.click("Remove");
  await app.dialog.click("Remove");
  await app.notice.shows("Handbook is removed.");
  await expect.poll(() => app.shelved("handbook").texts()).toEqual([]);
});
