import { expect } from "vitest";
import { test } from "../harness";
import { actingAs, API_KEY } from "../harness/acme";
import type { View } from "../harness/view";

const PASSPHRASE = "correct horse battery";
const OWNER = actingAs("the key's owner");

async function choosePassphrase(form: View, again = PASSPHRASE) {
  await form.fill("New passphrase", PASSPHRASE);
  await form.fill("Once more", again);
  await form.click("Use this passphrase");
}

test("with no keychain the app opens, says so, and takes a passphrase", async ({
  company,
  keychain,
  app,
  agent,
  acme,
}) => {
  await acme.addStock();
  const ada = await company.hire("Ada", "stock");
  await keychain.stop();
  await app.launch();
  const banner = app.window.within(".vault");
  await banner.shows("The system's keychain is missing");
  await banner.click("Try again");
  await banner.shows("Trying again did not help.");

  await banner.click("Use a passphrase");
  await choosePassphrase(banner, "a slip of the hand");
  await banner.shows("The two passphrases differ.");
  await choosePassphrase(banner);
  await expect.poll(() => banner.texts()).toEqual([]);
  await app.shelved("stock").click();
  await app.panel.fill("API key", API_KEY);
  await app.panel.click("Save");
  await app.panel.within(".page-header").shows("Ready");

  await app.quit();
  await app.launch();
  await app.window.within(".vault").shows("The vault is locked with a passphrase.");
  await agent.workAs(ada);
  const call = agent.call("stock_whoami");
  const popup = await app.popup();
  await popup.within("h2").shows("Ada needs the vault unlocked for Stock");
  await popup.click("Enter the passphrase");
  await popup.fill("Passphrase", "not the passphrase");
  await popup.click("Unlock");
  await popup.shows("That is not the vault's passphrase.");
  await popup.fill("Passphrase", PASSPHRASE);
  await popup.click("Unlock");
  expect(await call).toMatchObject(OWNER);
});

test.for([
  ["missing", "stop"],
  ["locked", "lock"],
] as const)(
  "a keychain that was %s is tried again, with nothing lost",
  async ([state, cause], { company, keychain, app, agent, acme }) => {
    await acme.addStock();
    await company.setVariable("stock", "ACME_KEY", API_KEY);
    const ada = await company.hire("Ada", "stock");
    await keychain[cause]();
    await app.launch();
    await agent.workAs(ada);
    const banner = app.window.within(".vault");
    await banner.shows("Keys and sign-ins are locked away.");
    await banner.shows(`The system's keychain is ${state}`);

    await keychain.stop();
    await keychain.start();
    await banner.click("Try again");

    await expect.poll(() => banner.texts()).toEqual([]);
    expect(await agent.call("stock_whoami")).toMatchObject(OWNER);
  },
);

test("Settings moves the vault to a passphrase, and back to the keychain", async ({ company, app, agent, acme }) => {
  await acme.addStock();
  await company.setVariable("stock", "ACME_KEY", API_KEY);
  const ada = await company.hire("Ada", "stock");
  await app.launch();
  await app.open("Settings");
  const vault = app.panel.part("Vault");
  await vault.shows("Its key is in the system's keychain.");

  await vault.click("Use a passphrase");
  await choosePassphrase(vault);
  await vault.shows("Its key comes from your passphrase.");
  await vault.click("Use the keychain");
  await app.dialog.click("Make the key");
  await vault.shows("Its key is in the system's keychain.");

  await app.quit();
  await app.launch();
  await agent.workAs(ada);
  expect(await agent.call("stock_whoami")).toMatchObject(OWNER);
});
