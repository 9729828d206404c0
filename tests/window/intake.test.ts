import { join } from "node:path";
import { expect } from "vitest";
import type { ToolView } from "../../ui/src/api/generated";
import { test } from "../harness";
import { actingAs, API_KEY } from "../harness/acme";

const FILLERS = 1000;

/** As many operations as GitHub has, of which two are wanted. */
function documentOf(url: string): string {
  const operation = (operationId: string, summary: string) => ({ operationId, summary, responses: {} });
  const fillers = Array.from({ length: FILLERS }, (_, nth) => [
    `/shelves/${nth}`,
    { get: operation(`read_shelf_${nth}`, "Count what is on a shelf.") },
  ]);
  const me = { get: operation("whoami", "Give the account."), delete: operation("leave", "Close the account.") };
  return JSON.stringify({
    openapi: "3.0.3",
    info: { title: "Warehouse", version: "1" },
    servers: [{ url }],
    security: [{ key: [] }],
    components: { securitySchemes: { key: { type: "http", scheme: "bearer" } } },
    paths: { ...(Object.fromEntries(fillers) as object), "/me": me },
  });
}

test("picked operations of an OpenAPI document become a working tool", async ({ company, app, agent, acme }) => {
  const folder = company.folder("documents", { "api.json": documentOf(acme.api.url) });
  const ada = await company.hire("Ada");
  await app.launch();
  await agent.workAs(ada);
  await app.open("Tools");
  await app.panel.click("Add a tool");
  await app.panel.click("OpenAPI");
  await app.panel.fill("Document", join(folder, "api.json"));
  await app.panel.click("Read it");
  await app.panel.click("Review 0 operations");
  await app.panel.within("[role=alert]").shows("Pick at least one operation.");

  await app.panel.fill("Operations of Warehouse", "shelf_999 GET");
  await expect.poll(() => app.panel.texts(".operations strong")).toEqual(["read_shelf_999"]);
  await app.panel.fill("Operations of Warehouse", "account");
  await app.panel.click("whoami");
  await app.panel.shows(`1 of ${FILLERS + 2} picked`);
  await app.panel.click("Pick all 2");
  await app.panel.click("Review 2 operations");

  const declared = app.panel.part("What it declares");
  await declared.shows(`warehouse sends its requests, unencrypted, to ${acme.api.url}`);
  await declared.shows("DELETE /me");
  expect((await company.cli("tools", "show", "warehouse")).code).toBe(1);
  await app.panel.click("Accept and add");

  await app.panel.within(".page-header").shows("Needs setup");
  const { actions } = await company.json<ToolView>("tools", "show", "warehouse");
  expect(Object.fromEntries(actions.map(({ name, risk }) => [name, risk]))).toEqual({
    whoami: "read",
    leave: "destructive",
  });
  await app.shelved("warehouse").dragTo(app.employee(ada.id));
  await expect.poll(() => agent.toolNames()).toContain("warehouse_whoami");

  const call = agent.call("warehouse_whoami");
  const popup = await app.popup();
  await popup.within(".variable:has([type=password])").fill("", API_KEY);
  await popup.click("Save");
  await expect.poll(() => company.requests()).toMatchObject([{ kind: "host" }]);
  await (await app.popup()).click("Allow this host");
  expect(await call).toMatchObject(actingAs("the key's owner"));
});

test("a duplicate has a new id and name, and none of the keys", async ({ company, app, acme }) => {
  await acme.addStock();
  await company.setVariable("stock", "ACME_KEY", API_KEY);
  await app.launch();
  await app.shelved("stock").click();
  await app.panel.click("Duplicate");

  await app.panel.fill("Id", "github");
  await app.panel.click("Duplicate");
  await app.panel.within("[role=alert]").shows("There is a tool `github` already.");
  await app.panel.fill("Id", "staging");
  await app.panel.fill("Name", "Staging stock");
  await app.panel.click("Duplicate");

  await app.panel.within("h2").shows("Staging stock");
  await app.panel.within(".missing").shows("ACME_KEY is not set.");
  expect(await company.json("tools", "show", "stock")).toMatchObject({ state: "ready" });
});
