import { expect } from "vitest";
import { test } from "../harness";
import { actingAs } from "../harness/acme";
import { Agent } from "../harness/agent";
import { CLIENT } from "../harness/provider";

test("the CEO signs in once in the popup, and the sign-in outlasts the app", async ({
  company,
  desktop,
  app,
  agent,
  acme,
  browser,
}) => {
  await acme.addOrders();
  const [ada, bob] = [await company.hire("Ada", "orders"), await company.hire("Bob", "orders")];
  const colleague = new Agent(company);
  await app.launch();
  await agent.workAs(ada);
  await colleague.workAs(bob);

  const call = agent.call("orders_whoami");
  const popup = await app.popup();
  const otherCall = colleague.call("orders_whoami");
  await popup.within("h2").shows("Ada and Bob need you to sign in for Orders");
  await popup.within(".facts").shows("openid\noffline_access\norders");
  await popup.shows(`http://localhost:${acme.provider.redirectPort}/callback`);
  expect(await company.requests()).toHaveLength(1);

  await popup.fill("Client id", CLIENT.id);
  await popup.fill("Client secret", CLIENT.secret);
  await popup.click("Save and sign in");
  await browser.refuse(await browser.next());
  await popup.within("[role=alert]").shows("Consent was refused at Acme");
  await popup.click("Sign in");
  await popup.shows("Waiting for you to sign in");
  await browser.consent(await browser.next());

  expect(await Promise.all([call, otherCall])).toMatchObject([actingAs("grace"), actingAs("grace")]);
  await app.popupClosed();
  await colleague.client.close();

  await app.quit();
  await app.launch();
  expect(await agent.call("orders_whoami")).toMatchObject(actingAs("grace"));
  expect(await desktop.windows()).toHaveLength(1);
  expect(browser.opened).toHaveLength(2);
  expect(await company.json("vault", "status")).toMatchObject({ state: "open", key: "keychain" });
});

test("a tool's page connects, cancels and disconnects", async ({ app, acme, browser }) => {
  await acme.addOrders();
  await app.launch();
  await app.shelved("orders").click();
  const [lacks, signIn] = [app.panel.within(".missing"), app.panel.part("Sign-in")];
  await lacks.shows("ACME_CLIENT_ID is not set.");
  await signIn.click(acme.provider.site.url);
  expect(await browser.next()).toBe(`${acme.provider.site.url}/console`);

  await signIn.fill("Client id", CLIENT.id);
  await signIn.fill("Client secret", CLIENT.secret);
  await signIn.click("Save");
  await expect.poll(() => lacks.text()).toBe("Nobody has signed in to Acme.");

  await signIn.click("Connect");
  const abandoned = await browser.next();
  await signIn.click("Cancel");
  await expect.poll(() => signIn.text()).not.toContain("Waiting");
  await expect(browser.consent(abandoned)).rejects.toThrow("fetch failed");

  await signIn.click("Connect");
  await browser.consent(await browser.next());
  await app.panel.within(".page-header").shows("Ready");
  await signIn.within(".badge").shows("Connected");

  await signIn.click("Disconnect");
  await app.dialog.click("Disconnect");
  await signIn.shows("Signed out of Acme, which has revoked the tokens.");
  expect(await acme.provider.live()).toEqual([]);
});
