import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../harness";

const ECHO = `
name: Echo
type: command
actions:
  say:
    description: Print <b>each</b> argument.
    risk: read
    parameters:
      properties:
        word: {type: string, description: What to say.}
        times: {type: integer, default: 1}
        loud: {type: boolean}
        tone: {enum: [dry, warm]}
        tags: {type: array, items: {type: string}}
        place: {type: object, properties: {city: {type: string}}}
        extra: {}
      required: [word]
    argv: [echo, "{{word}}"]
    stdin: "{{times}} {{loud}} {{tone}} {{tags}} {{place}} {{extra}}"
`;

test("the playground makes real calls from a form", async ({ company, app }) => {
  await company.addTool("echo", ECHO);
  const ada = await company.hire("Ada", "echo", "shell", "code_exec");
  await company.hire("Bob");
  await app.launch();
  await app.shelved("echo").click();
  await app.panel.click("Playground");
  const outcome = app.panel.part("Outcome");

  await app.panel.click("Run");
  await app.panel.within("[role=alert]").shows("word is required.");
  await app.panel.fill("word", "<i>hi</i>");
  await app.panel.choose("loud", "false");
  await app.panel.choose("tone", "warm");
  await app.panel.click("Add to tags");
  await app.panel.fill("tags 1", "new");
  await app.panel.fill("place.city", "Oslo");
  await app.panel.click("Run");
  await outcome.within('[aria-label="stdout"]').shows("<i>hi</i>");
  const [entry] = await company.log();
  expect([entry?.employee, entry?.arguments]).toEqual([
    ada.id,
    { word: "<i>hi</i>", loud: false, tone: "warm", tags: ["new"], place: { city: "Oslo" } },
  ]);

  await app.panel.click("Write them as JSON");
  await app.panel.fill("The arguments as JSON", '{"word": "by hand"}');
  await app.panel.click("Run");
  await outcome.shows("by hand");
  await app.panel.choose("Employee", "Bob (does not hold it)");
  await app.panel.click("Run");
  await outcome.shows("Denied");

  await app.shelved("code_exec").click();
  await app.panel.click("Playground");
  await app.panel.fill("code", "for n in (6, 7):\n    print(n * 6)");
  await app.panel.click("Run");
  await outcome.shows("It waits for your answer in the popup.");
  const popup = await app.popup();
  expect(await popup.texts(".well")).toEqual(["for n in (6, 7):\n    print(n * 6)"]);
  await popup.click("Approve once");
  await outcome.shows("36\n42");
  await app.popupClosed();

  company.configure({ call_wait_seconds: 0 });
  await expect.poll(() => company.json("settings", "show")).toMatchObject({ call_wait_seconds: 0 });
  await app.shelved("shell").click();
  await app.panel.click("Playground");
  await app.panel.choose("Action", "run");
  await app.panel.fill("command", "touch began; until [ -e go ]; do sleep 0.1; done; echo over >&2");
  await app.panel.click("Run");
  await outcome.shows("Pending");
  const chain = await app.popup();
  await chain.part("Preview").shows("touch began\n");
  expect(existsSync(join(ada.workspace, "began"))).toBe(false);
  await chain.click("Approve once");
  await app.popupClosed();
  await outcome.click("Go on with this call");
  await outcome.shows("Running");
  company.furnish(ada, { go: "" });
  await outcome.click("Wait for the result");
  await outcome.within('[aria-label="stderr"]').shows("over");
});
