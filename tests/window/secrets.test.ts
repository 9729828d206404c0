// Invariant 4: no secret is ever sent to the UI.

import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { test } from "../harness";
import { API_KEY } from "../harness/acme";
import { filesIn, holding } from "../harness/leaks";
import { CLIENT } from "../harness/provider";

const PLAIN = "planted-plain-value-90d4c2";

interface Tapped {
  __TAURI_INTERNALS__: {
    invoke: (command: string, args: object) => Promise<unknown>;
    transformCallback: (callback: (message: unknown) => void) => number;
  };
  heard: { replies: string[]; events: string[] };
}

/** Runs in the page, and records from then on all that the app sends it. Tauri's commands go by `fetch`. */
async function tap() {
  const page = window as unknown as Tapped;
  const { replies, events } = (page.heard = { replies: [] as string[], events: [] as string[] });
  const send = window.fetch.bind(window);
  window.fetch = async (...request) => {
    const response = await send(...request);
    replies.push(await response.clone().text());
    return response;
  };
  const handler = page.__TAURI_INTERNALS__.transformCallback((event) => events.push(JSON.stringify(event)));
  await page.__TAURI_INTERNALS__.invoke("plugin:event|listen", { event: "company", target: { kind: "Any" }, handler });
}

/** Runs in the page. */
function told(): Record<"replies" | "events" | "page", string> {
  const { replies, events } = (window as unknown as Tapped).heard;
  const fields = Array.from(document.querySelectorAll("input"), ({ value }) => value);
  const page = [new XMLSerializer().serializeToString(document), ...fields];
  return { replies: replies.join("\n"), events: events.join("\n"), page: page.join("\n") };
}

test("a secret typed in the window is in no message to it, no file and no log", async ({
  company,
  app,
  agent,
  acme,
  browser,
}) => {
  await acme.addOrders();
  await acme.addStock();
  const ada = await company.hire("Ada", "orders", "stock");
  await app.launch();
  await app.window.evaluate(tap);
  await agent.workAs(ada);

  await app.shelved("orders").click();
  await app.panel.fill("Client id", CLIENT.id);
  await app.panel.fill("Client secret", CLIENT.secret);
  await app.panel.click("Connect");
  await browser.consent(await browser.next());
  await app.panel.within(".page-header").shows("Ready");
  const { page: ordersPage } = await app.window.evaluate(told);

  await app.shelved("stock").click();
  await app.panel.fill("API key", API_KEY);
  await app.panel.fill("Region", PLAIN);
  await app.panel.click("Save");
  await app.notice.shows("The settings of Stock are saved.");
  for (const action of ["orders_echo", "orders_fail", "stock_echo", "stock_fail"]) await agent.call(action);
  await expect.poll(() => app.panel.part("Activity").texts(".badge")).toEqual(["Failed", "Done"]);
  const { page: stockPage } = await app.window.evaluate(told);
  await app.open("Activity");
  await app.panel.within("li:first-child .entry").click();
  await app.panel.shows("You sent [secret]");

  const places = { ...(await app.window.evaluate(told)), ordersPage, stockPage };
  await app.quit();
  const files = { ...filesIn(company.root), log: readFileSync(company.logFile) };

  expect(acme.secrets).toHaveLength(4);
  expect(holding(places, [PLAIN])).toEqual(expect.arrayContaining(["replies", "stockPage"]));
  expect(holding(places, ["call_ended"])).toEqual(["events"]);
  expect(holding(files, [PLAIN])).not.toEqual([]);
  expect(holding({ ...places, ...files }, acme.secrets)).toEqual([]);
});
