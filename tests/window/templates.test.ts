import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../harness";

const WELCOME = "---\nname: Welcome\n---\n<b id=planted>Hi</b> {{who}}";

test("a shipped template is filled in, edited, and comes back when the edit is removed", async ({ app }) => {
  await app.launch();
  await app.shelved("gmail").click();
  const templates = app.panel.part("Templates");
  await templates.click("Open follow_up.md");
  await templates.fill("What it is about", "the invoice");
  await templates.within("pre").shows("Subject: Following up on the invoice\n\nHello [Their name],");

  await templates.fill("Text of follow_up.md", "Any news?");
  await templates.click("Save");
  await expect.poll(() => templates.texts("li strong")).toContain("follow_up");

  await templates.click("Remove follow_up.md");
  await app.dialog.click("Remove");
  await expect.poll(() => templates.texts("li strong")).toContain("Follow-up");
});

test("a new template shows its fault, and overwrites no other", async ({ company, app }) => {
  const file = join(company.home, "tools/gmail/templates/welcome.md");
  await app.launch();
  await app.shelved("gmail").click();
  const templates = app.panel.part("Templates");
  await templates.click("New template");
  await templates.fill("File name", "welcome");
  await templates.fill("Text", "---\nname: Welcome\n");
  await templates.within(".trial [role=alert]").shows("The front matter never ends.");
  await templates.click("Save");
  await templates.within("form [role=alert]").shows("The front matter never ends.");
  expect(existsSync(file)).toBe(false);

  await templates.fill("Text", WELCOME);
  await templates.fill("who", "Grace");
  await templates.within("pre").shows("<b id=planted>Hi</b> Grace");
  await templates.fill("File name", "follow_up.md");
  await templates.click("Save");
  await templates.shows("There is a template follow_up.md already.");

  await templates.fill("File name", "welcome");
  await templates.click("Save");
  await app.notice.shows("welcome.md is saved.");
  expect(readFileSync(file, "utf8")).toBe(WELCOME);
});
