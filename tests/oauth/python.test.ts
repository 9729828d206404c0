import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { CLIENT } from "../harness/provider";
import { until } from "../harness/until";
import { test } from "./served";

const NOTEBOOK = join(import.meta.dirname, "..", "python", "tools", "notebook");
const FOR_INSTALLS = /^(PIP_|UV_|SSL_)|_proxy$/i;

test("a Python tool signs in by ensure_oauth_token, and uses urllib", async ({ company, acme, served, browser }) => {
  Object.assign(company.env, Object.fromEntries(Object.entries(process.env).filter(([it]) => FOR_INSTALLS.test(it))));
  const { site, redirectPort } = acme.provider;
  const read = (file: string) => readFileSync(join(NOTEBOOK, file), "utf8");
  // Only the manifest's addresses and scopes differ, since the provider is this test's own.
  const manifest = read("tool.yaml")
    .replace("https://notebook.example/authorize", `${site.url}/auth\n  redirect_port: ${redirectPort}`)
    .replace("https://notebook.example/token", `${site.url}/token`)
    .replace("notes.read notes.write", "openid orders");
  const folder = company.folder("notebook", { "tool.yaml": manifest, "notebook.py": read("notebook.py") });
  await company.json("tools", "add", folder, "--yes");
  await company.json("tools", "risk", "notebook", "read");
  await company.setVariable("notebook", "NOTEBOOK_URL", acme.api.url);
  await served.start("notebook");
  const call = (action: string) => served.rest(`tools/notebook/actions/${action}`, {});
  const request = (kind: string) => until(kind, async () => (await company.requests()).find((it) => it.kind === kind));

  expect(await call("account")).toMatchObject({ status: "success", data: { signed_in: false } });
  expect(await company.requests()).toEqual([]);

  const listing = call("list_notes");
  await request("sign_in");
  await company.setVariable("notebook", "NOTEBOOK_CLIENT_ID", CLIENT.id);
  await company.setVariable("notebook", "NOTEBOOK_CLIENT_SECRET", CLIENT.secret);
  const login = company.cli("login", "notebook");
  await browser.consent(await browser.next());
  expect((await login).code).toBe(0);

  await company.json("requests", "approve", (await request("host")).id);
  expect(await listing).toMatchObject({ status: "success", data: { reply: { message: "You sent [secret]" } } });
  expect(acme.answered).toEqual(["200 GET /notes"]);

  await served.restart();
  expect(await call("account")).toMatchObject({ data: { signed_in: true, client_id: CLIENT.id } });
  expect(await call("list_notes")).toMatchObject({ status: "success" });
});
