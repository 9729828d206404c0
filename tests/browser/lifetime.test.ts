import { existsSync } from "node:fs";
import { expect } from "vitest";
import { run } from "../harness/processes";
import { Surfer, test } from "./support";

test("each employee has a profile, which lasts until they are fired", async ({ company, ada, shop }) => {
  const bob = await Surfer.hire(company, "Bob", "browser");
  const whoami = async (surfer: Surfer) => (await surfer.call("read", { url: `${shop.url}/whoami` })).data;
  // A service worker lasts in the profile too, and would carry the first request after a restart.
  shop.pages["/worker.js"] = (response) =>
    response.setHeader("content-type", "text/javascript").end("onfetch = (it) => it.respondWith(fetch(it.request))");
  shop.pages["/install"] = `<p></p><script>navigator.serviceWorker.register("/worker.js");
    navigator.serviceWorker.ready.then(() => document.querySelector("p").append("Installed"))</script>`;
  await ada.call("navigate", { url: `${shop.url}/install` });
  expect(await ada.call("wait", { selector: "text=Installed" })).toMatchObject({ status: "success" });
  await ada.call("navigate", { url: `${shop.url}/sign-in` });
  expect(await whoami(bob)).toMatchObject({ text: "a stranger" });
  expect((await ada.call("read")).data).toMatchObject({ text: "Signed in" });
  expect(ada.processes().join()).toContain("--remote-debugging-pipe");

  await company.json("revoke", bob.view.id, "browser");
  await expect.poll(() => bob.processes()).toEqual([]);
  await company.stopHost();
  expect(ada.processes()).toEqual([]);
  await company.serve();
  expect(await whoami(ada)).toMatchObject({ text: "who=ada" });

  await company.stopHost("SIGKILL");
  await expect.poll(() => ada.processes()).toEqual([]);
  await company.serve();
  expect(await whoami(ada)).toMatchObject({ text: "who=ada" });
  expect(existsSync(ada.profile)).toBe(true);
  await company.json("fire", ada.view.id);
  expect([ada.processes(), existsSync(ada.profile)]).toEqual([[], false]);
});

test("a page of a project folder closes once the folder is forgotten", async ({ company, ada, agent }) => {
  const project = company.folder("project", { "index.html": "<title>Draft</title>" });
  await agent.overStdio(await company.connection(ada.view.id), project);
  const opened = agent.call("browser_navigate", { path: "index.html" });
  await expect.poll(() => company.requests()).toMatchObject([{ kind: "folder" }]);
  for (const { id } of await company.requests()) await company.json("requests", "approve", id);
  expect(await opened).toMatchObject({ data: { title: "Draft" } });

  await company.json("folders", "forget", ada.view.id, project);
  expect(ada.processes()).toEqual([]);
});

test("it follows its settings, and closes when idle", async ({ company, ada, shop }) => {
  const set = (name: string, value: string) => company.setVariable("browser", name, value);
  shop.pages["/agent"] = (response, { headers }) => response.end(headers["user-agent"]);
  shop.pages["/hung"] = "<script>for (;;);</script>";
  shop.pages["/never"] = () => undefined;

  await set("USER_AGENT", "Ada's $HOME/1.0");
  await set("IDLE_SECONDS", "1");
  expect((await ada.call("read", { url: `${shop.url}/agent` })).data).toMatchObject({ text: "Ada's $HOME/1.0" });
  await expect.poll(() => ada.processes()).toEqual([]);
  expect(await ada.call("read")).toMatchObject({ code: "no_page" });

  await set("IDLE_SECONDS", "900");
  await set("TIMEOUT_MS", "3000");
  expect(await ada.call("navigate", { url: `${shop.url}/never` })).toMatchObject({ code: "timeout" });
  expect(await ada.call("navigate", { url: `${shop.url}/hung` })).toMatchObject({ code: "timeout" });
  expect((await ada.call("navigate", { url: `${shop.url}/about` })).data).toMatchObject({ title: "About" });
  expect(await ada.call("close")).toMatchObject({ message: "The browser is closed." });
  expect(ada.processes()).toEqual([]);

  const refusal = async () => (await ada.call("navigate", { url: shop.url })).message;
  await set("HEADLESS", "maybe");
  expect(await refusal()).toBe("This tool's HEADLESS is not `true` or `false`.");
  await set("CHROMIUM_PATH", `${company.root}/chrome`);
  expect(await refusal()).toBe("This tool's CHROMIUM_PATH is not the full path of a program.");
});

test("with HEADLESS off it has a window", async ({ company, shop }) => {
  const screen = await company.start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]);
  try {
    company.env.DISPLAY = `:${await screen.firstLine()}`;
    await company.setVariable("browser", "HEADLESS", "false");
    await company.serve();
    const ada = await Surfer.hire(company, "Ada", "browser");
    expect(await ada.call("screenshot", { url: shop.url })).toMatchObject({ status: "success" });
    await expect
      .poll(async () => (await run("xdotool", ["search", "--name", "Tea Shop"], company.env)).stdout)
      .not.toBe("");
    await company.stopHost();
  } finally {
    await screen.stop();
  }
});
