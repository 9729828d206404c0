import { expect } from "vitest";
import { actingAs } from "../harness/acme";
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

  await served.keychain.start();
  expect(await company.json("call", "--as", ada.id, "orders", "whoami")).toMatchObject(actingAs("grace"));
});
