import { expect } from "vitest";
import { actingAs } from "../harness/acme";
import { until } from "../harness/until";
import { test } from "./served";

const CROWD = Array.from({ length: 50 }, (_, nth) => nth);

test.beforeEach(async ({ acme, served }) => {
  await acme.addOrders();
  await acme.giveClient();
  await served.start("orders");
});

test("50 calls at once on an expired token cause exactly one refresh", async ({ acme, served }) => {
  await acme.provider.expiring(() => served.login());

  const outcomes = await Promise.all(CROWD.map((nth) => served.whoami(nth)));

  expect(outcomes).toMatchObject(CROWD.map(() => actingAs("grace")));
  expect(acme.provider.grants).toEqual(["authorization_code", "refresh_token"]);
  expect(acme.answered).toEqual(CROWD.map(() => "200 GET /me"));
});

test("a rotated refresh token is kept across a restart", async ({ acme, served }) => {
  await acme.provider.expiring(() => served.login());
  await acme.provider.expiring(() => served.whoami());
  await served.restart();

  expect(await served.whoami()).toMatchObject(actingAs("grace"));
  expect(acme.provider.grants.filter((grant) => grant === "refresh_token").length).toBeGreaterThanOrEqual(2);
});

test("a provider that is down fails the call, asks nobody and keeps the tokens", async ({ company, acme, served }) => {
  await acme.provider.expiring(() => served.login());
  await acme.provider.site.stop();

  const outcome = await served.whoami();
  expect(outcome).toMatchObject({ status: "error", code: "provider_unavailable" });
  expect(outcome.message).toContain("The sign-in service of Acme is not working.");
  expect(outcome.hints).toContain("Nothing was lost. Try again later.");
  expect(await company.requests()).toEqual([]);

  await acme.provider.site.start();
  expect(await served.whoami()).toMatchObject(actingAs("grace"));
});

test("a grant that the provider has ended asks the CEO once, however many wait", async ({ company, acme, served }) => {
  await acme.provider.expiring(() => served.login());
  await acme.provider.revokeAll();

  const outcomes = Promise.all(CROWD.map((nth) => served.whoami(nth)));
  await until("the request", async () => (await company.requests())[0]);
  expect(await company.requests()).toMatchObject([{ kind: "sign_in", tool: "orders" }]);
  await served.login();

  expect(await outcomes).toMatchObject(CROWD.map(() => actingAs("grace")));
  expect(acme.provider.grants).toEqual(["authorization_code", "refresh_token", "authorization_code"]);
});
