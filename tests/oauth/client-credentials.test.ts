import { expect } from "vitest";
import { actingAs } from "../harness/acme";
import { CLIENT } from "../harness/provider";
import { test } from "./served";

test.beforeEach(async ({ acme, served }) => {
  await acme.addOrders("client_credentials");
  await acme.giveClient();
  await served.start("orders");
});

test("client credentials need no browser, and an expired token is replaced once", async ({
  company,
  acme,
  browser,
  served,
}) => {
  await acme.provider.expiring(() => company.json("login", "orders"));

  const outcomes = await Promise.all([1, 2, 3].map((nth) => served.whoami(nth)));

  expect(outcomes).toMatchObject([1, 2, 3].map(() => actingAs(CLIENT.id)));
  expect(acme.provider.grants).toEqual(["client_credentials", "client_credentials"]);
  expect(browser.opened).toEqual([]);
});

test("a wrong client secret is named, and the right one needs no login", async ({ company, served }) => {
  await company.setVariable("orders", "ACME_CLIENT_SECRET", "a slip of the hand");
  expect(await served.whoami()).toMatchObject({
    status: "error",
    code: "client_rejected",
    hints: expect.arrayContaining(["The CEO should check the tool's client id and secret."]) as unknown,
  });

  await company.setVariable("orders", "ACME_CLIENT_SECRET", CLIENT.secret);
  expect(await served.whoami()).toMatchObject(actingAs(CLIENT.id));
});
