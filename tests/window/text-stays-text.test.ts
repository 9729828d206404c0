// Invariant 8: text from tools and agents stays text in the UI.

import { expect } from "vitest";
import { test } from "../harness";

const MARKUP = "<img id=planted src=x><b>hi</b>";

test("markup in a name, a description, arguments and a preview is shown, not obeyed", async ({
  company,
  app,
  agent,
}) => {
  const employee = await company.hire(MARKUP, "file_manager");
  await company.json("tools", "risk", "file_manager", "destructive", "--action", "write");
  await company.addTool("odd", `name: Odd\ndescription: ${JSON.stringify(MARKUP)}\n`);
  await app.launch();
  await agent.workAs(employee);

  await app.employee(employee.id).click();
  await app.panel.within("h2").shows(MARKUP);
  expect(await app.window.texts("#planted")).toEqual([]);
  await app.shelved("odd").click();
  await app.panel.within("h2").shows("Odd");
  await app.panel.shows(MARKUP);
  expect(await app.window.texts("#planted")).toEqual([]);

  const call = agent.call("file_manager_write", { path: "page.html", content: `${MARKUP}\u202Eexe.pdf\n` });
  const popup = await app.popup();
  await popup.within(".facts").shows(MARKUP);
  await popup.part("Arguments").shows(`${MARKUP}U+202Eexe.pdf`);
  await popup.within(".diff .added").shows(`+${MARKUP}U+202Eexe.pdf`);
  expect(await popup.texts("#planted")).toEqual([]);
  await popup.click("Approve once");
  await call;
  await app.popupClosed();

  await app.open("Activity");
  await app.panel.within(".entry").click();
  await app.panel.within(".arguments").shows(MARKUP);
  expect(await app.window.texts("#planted")).toEqual([]);
});

test("a manifest's help stays text, and its link opens only a web page", async ({ company, app, browser }) => {
  const file = `file://${company.folder("documents", { "page.html": "" })}/page.html`;
  const manifest = {
    name: "Odd",
    env_vars: [{ name: "KEY", label: MARKUP }],
    credentials_help: { text: MARKUP, url: file },
  };
  await company.addTool("odd", JSON.stringify(manifest));
  await app.launch();
  await app.shelved("odd").click();
  const settings = app.panel.part("Settings");

  await settings.within(".help").shows(MARKUP);
  await settings.within("label").shows(MARKUP);
  expect(await app.window.texts("#planted")).toEqual([]);

  await settings.click(file);
  await settings.within("[role=alert]").shows("http");
  expect(browser.opened).toEqual([]);
});

test("neither window runs an inline script", async ({ company, app }) => {
  company.configure({ call_wait_seconds: 0 });
  const ada = await company.hire("Ada", "file_manager");
  company.furnish(ada, { "old.txt": "" });
  await app.launch();
  await company.cli("call", "--as", ada.id, "file_manager", "delete", '{"path": "old.txt"}');

  for (const view of [app.window, await app.popup()]) {
    expect(await view.evaluate(plantScript)).toMatch(/^refused by script-src/);
  }
});

/** Runs in the page. */
function plantScript(): Promise<string> {
  return new Promise((resolve) => {
    document.addEventListener("planted", () => resolve("ran"));
    document.addEventListener("securitypolicyviolation", (event) => resolve(`refused by ${event.effectiveDirective}`));
    const script = document.createElement("script");
    script.textContent = 'document.dispatchEvent(new Event("planted"))';
    document.head.append(script);
  });
}
