import { expect } from "vitest";
import type { ToolView } from "../../ui/src/api/generated";
import { actingAs } from "../harness/acme";
import { Site } from "../harness/loopback";
import { test } from "./served";

test.beforeEach(async ({ acme, served }) => {
  await acme.addOrders();
  await acme.giveClient();
  await served.start("orders");
  await served.login();
});

test("a new sign-in takes the place of the last", async ({ browser, served }) => {
  const { code, stdout, page } = await served.login((url) => browser.consent(url, "linus"));

  expect({ code, stdout }).toEqual({ code: 0, stdout: "Signed in to Acme.\n" });
  expect(page).toMatchObject({ status: 200, text: "Toolroom is signed in to Acme. You can close this tab." });
  expect(await served.whoami()).toMatchObject(actingAs("linus"));
});

test("a refused consent says so, and loses nothing", async ({ browser, served }) => {
  const { code, stderr, page } = await served.login((url) => browser.refuse(url));

  expect(code).toBe(1);
  expect(stderr).toMatch(/Consent was refused at Acme.*Nothing was changed\./s);
  expect(page.text).toContain("Consent was refused at Acme");
  expect(await served.whoami()).toMatchObject(actingAs("grace"));
});

test("a real code with a wrong state is turned away, and loses nothing", async ({ acme, browser, served }) => {
  const { code } = await served.login(async (url) => {
    const page = await browser.consent(url.replace(/state=[^&]+/, "state=another"), "linus");
    expect(page.url).toContain("code=");
    expect(page.status).toBe(400);
    expect(page.text).toContain("wrong `state`");
    expect(acme.provider.grants).toEqual(["authorization_code"]);
    expect(await served.whoami()).toMatchObject(actingAs("grace"));
    return browser.consent(url, "alan");
  });

  expect(code).toBe(0);
  expect(await served.whoami()).toMatchObject(actingAs("alan"));
});

test("a busy callback port is named, and loses nothing", async ({ company, acme, browser, served }) => {
  const squatter = new Site();
  squatter.port = acme.provider.redirectPort;
  await expect.poll(() => squatter.start()).toBeUndefined();

  const { code, stderr } = await company.cli("login", "orders").finally(() => squatter.stop());

  expect(code).toBe(1);
  expect(stderr).toContain(`Another program is using port ${squatter.port}`);
  expect(browser.opened).toHaveLength(1);
  expect(await served.whoami()).toMatchObject(actingAs("grace"));
  expect((await served.login()).code).toBe(0);
});

test("a provider that goes down during a sign-in is named, and loses nothing", async ({ acme, browser, served }) => {
  const { code, stderr, page } = await served.login(async (url) => {
    await acme.provider.site.stop();
    const state = new URL(url).searchParams.get("state") ?? "";
    return browser.visit(`http://localhost:${acme.provider.redirectPort}/callback?code=any&state=${state}`);
  });

  expect(code).toBe(1);
  expect(stderr).toMatch(/The sign-in service of Acme is not working\..*Nothing was changed\./s);
  expect(page.text).toContain("The sign-in service of Acme is not working.");
  expect(await served.whoami()).toMatchObject(actingAs("grace"));
});

test("logout revokes the tokens at the provider", async ({ company, acme }) => {
  expect(await acme.provider.live()).toHaveLength(2);

  expect((await company.cli("logout", "orders")).stdout).toContain("which has revoked the tokens");

  expect(await acme.provider.live()).toEqual([]);
  expect(await company.json<ToolView>("tools", "show", "orders")).toMatchObject({
    state: "needs_setup",
    missing: ["Nobody has signed in to Acme."],
  });
});

test("logout with the provider down forgets the tokens, and says they were not revoked", async ({ company, acme }) => {
  await acme.provider.site.stop();

  expect((await company.cli("logout", "orders")).stdout).toContain("the tokens were not revoked");
  expect(await company.json("tools", "show", "orders")).toMatchObject({ state: "needs_setup" });
});

test("a duplicate has the same service and none of the sign-in", async ({ company, served }) => {
  const { missing } = await company.json<ToolView>("tools", "duplicate", "orders", "staging");

  expect(missing).toEqual([
    "ACME_CLIENT_ID is not set.",
    "ACME_CLIENT_SECRET is not set.",
    "Nobody has signed in to Acme.",
  ]);
  expect(await served.whoami()).toMatchObject(actingAs("grace"));
});
