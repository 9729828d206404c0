// Invariant 4: a secret reaches the service that it is for, and nothing else.

import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { API_KEY } from "../harness/acme";
import { filesIn, holding } from "../harness/leaks";
import { test } from "./served";

const PLAIN = "planted-plain-value-90d4c2";
const TOOLS = ["orders", "stock"];

test("a planted secret is in no file, log or reply, though the service echoes it", async ({
  company,
  acme,
  agent,
  served,
}) => {
  company.env.TOOLROOM_LOG = "trace";
  await acme.addOrders();
  await acme.addStock();
  const ada = await served.start(...TOOLS, "api_caller");
  await acme.giveClient();
  await company.setVariable("stock", "ACME_KEY", API_KEY);
  await company.setVariable("stock", "REGION", PLAIN);
  await company.setVariable("api_caller", "BASE_URL", acme.api.url);
  await company.setVariable("api_caller", "API_KEY", `Bearer ${API_KEY}`);
  await acme.provider.expiring(() => served.login());
  await agent.workAs(ada);

  const mcp: unknown[] = [await agent.client.listTools()];
  const rest = [await served.rest("tools")];
  const calls = ["echo", "fail"].flatMap((path) => [
    ...TOOLS.map((tool) => [tool, path, {}] as const),
    ["api_caller", "get", { url: `/${path}` }] as const,
  ]);
  for (const [tool, action, args] of calls) {
    mcp.push(await agent.client.callTool({ name: `${tool}_${action}`, arguments: args }));
    rest.push(
      await served.rest(`tools/${tool}/actions/${action}`, args),
      await served.rest(`tools/${tool}/definition`),
    );
    await company.cli("call", "--as", ada.id, tool, action, JSON.stringify(args));
  }
  for (const line of ["log --all", "tools list", "vault status", "config list orders", "config list stock"]) {
    await company.json(...line.split(" "));
    await company.cli(...line.split(" "));
  }
  const replies = { mcp: JSON.stringify(mcp), rest: JSON.stringify(rest), cli: company.printed.join("\n") };
  const whileRunning = filesIn(company.root);
  await agent.client.close();
  await company.stopHost();
  const log = readFileSync(company.logFile);

  // The service did echo a key, a client secret and two pairs of tokens, and the search finds what is not secret.
  expect(acme.secrets).toHaveLength(6);
  expect(acme.answered.filter((line) => /^(200 GET \/echo|400 GET \/fail)$/.test(line))).toHaveLength(3 * calls.length);
  expect(holding(replies, ["You sent"])).toEqual(["mcp", "rest", "cli"]);
  expect(holding(replies, [PLAIN])).toEqual(["rest", "cli"]);
  expect(holding(whileRunning, [PLAIN])).toContain("home/toolroom.db-wal");
  expect(holding({ log }, ["TRACE"])).toEqual(["log"]);

  expect(holding({ ...replies, ...whileRunning, log }, acme.secrets)).toEqual([]);
  expect(holding(filesIn(company.root), acme.secrets)).toEqual([]);
});
