import { join } from "node:path";
import { test as base } from "vitest";
import { Agent } from "./agent";
import { App } from "./app";
import { Company } from "./company";
import { Desktop } from "./desktop";

interface Fixtures {
  company: Company;
  desktop: Desktop;
  app: App;
  agent: Agent;
}

/** A test gets only the fixtures that it names. What a failed one leaves to look at is in `tests/artifacts`. */
export const test = base.extend<Fixtures>({
  company: async ({ task }, use) => {
    const name = task.fullTestName.toLowerCase().replace(/\W+/g, "-").slice(0, 100);
    const company = new Company(join(import.meta.dirname, "..", "artifacts", name));
    await use(company);
    await company.dissolve();
  },

  desktop: async ({ company }, use) => {
    const desktop = new Desktop(company);
    try {
      await desktop.start();
      await use(desktop);
      await company.stopHost();
    } finally {
      await desktop.stop();
    }
  },

  app: async ({ company, desktop, task }, use) => {
    const app = new App(company, desktop);
    await use(app);
    try {
      if (task.result?.state === "fail") await desktop.photograph(join(company.artifacts, "screen.png"));
    } finally {
      await app.quit();
    }
  },

  agent: async ({ company }, use) => {
    const agent = new Agent(company);
    await use(agent);
    await agent.client.close();
  },
});
