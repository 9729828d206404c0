import { setTimeout } from "node:timers/promises";
import { expect, inject } from "vitest";
import { actingAs } from "../harness/acme";
import { ended, signal } from "../harness/processes";
import { test } from "./served";

test("with no host, the CLI alone sets a tool up, signs in, calls and signs out", async ({ company, acme, served }) => {
  await acme.addOrders();
  const ada = await company.hire("Ada", "orders");
  const early = await company.cli("login", "orders");
  expect(early.code).toBe(1);
  expect(early.stderr).toContain("ACME_CLIENT_ID is not set.");

  await acme.giveClient();
  expect((await served.login()).code).toBe(0);
  expect(company.hostPid()).toBeUndefined();
  expect(await company.json("call", "--as", ada.id, "orders", "whoami")).toMatchObject(actingAs("grace"));

  await company.json("logout", "orders");
  expect(await acme.provider.live()).toEqual([]);
});

test("a keychain that goes away locks the sign-in, and loses nothing", async ({ company, acme, served }) => {
  await acme.addOrders();
  await acme.giveClient();
  const ada = await company.hire("Ada", "orders");
  await served.login();

  await served.keychain.stop();
  expect(await company.json("vault", "status")).toMatchObject({ state: "locked", key: "keychain" });
  const replacing = await company.pipe("another secret", "config", "set", "orders", "ACME_CLIENT_SECRET");
  expect(replacing.code).toBe(1);
  expect(replacing.stderr).toMatch(/keychain is missing.*Nothing was changed/s);
  expect((await company.cli("logout", "orders")).stderr).toContain("cannot be revoked, so they were kept");

  await served.keychain.start();
  expect(await company.json("call", "--as", ada.id, "orders", "whoami")).toMatchObject(actingAs("grace"));
});

test("a call that is interrupted while it renews the tokens keeps the new ones", async ({ company, acme, served }) => {
  await acme.addOrders();
  await acme.giveClient();
  const ada = await company.hire("Ada", "orders");
  await acme.provider.expiring(() => served.login());

  const call = ["call", "--as", ada.id, "orders", "whoami"];
  const caller = company.start(inject("cli"), call);
  acme.provider.beforeAnswer = async () => {
    signal((await caller).pid, "SIGINT");
    await setTimeout(200);
  };
  await ended((await caller).pid);
  acme.provider.beforeAnswer = () => Promise.resolve();
  expect(await company.json(...call)).toMatchObject(actingAs("grace"));
  expect(acme.provider.grants).toEqual(["authorization_code", "refresh_token"]);
});
