import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Company } from "./company";
import { until } from "./until";

export interface Page {
  url: string;
  status: number;
  text: string;
}

/** Stands in for the system's browser: an `xdg-open` that notes its address, and a person who goes there. */
export class Browser {
  readonly #history: string;
  readonly #cookies = new Map<string, string>();
  #seen = 0;

  constructor(company: Company) {
    this.#history = join(company.folder("browser", { history: "" }), "history");
    const script = `#!/bin/sh\nprintf '%s\\n' "$1" >> '${this.#history}'\n`;
    writeFileSync(join(company.folder("bin"), "xdg-open"), script, { mode: 0o755 });
  }

  /** Every address that it was told to open. */
  get opened(): string[] {
    return readFileSync(this.#history, "utf8").split("\n").slice(0, -1);
  }

  /** Waits for the next address that it is told to open. */
  async next(): Promise<string> {
    const url = await until("the browser to be opened", () => this.opened[this.#seen]);
    this.#seen++;
    return url;
  }

  /** Logs in at the provider and consents. Gives the page that this ends on. */
  async consent(url: string, account = "grace"): Promise<Page> {
    return this.visit((await this.#logIn(url, account)).url, { prompt: "consent" });
  }

  async refuse(url: string): Promise<Page> {
    return this.visit(`${(await this.#logIn(url, "grace")).url}/abort`);
  }

  /** Follows redirects, on this computer only. */
  async visit(url: string, form?: Record<string, string>): Promise<Page> {
    if (!["127.0.0.1", "localhost"].includes(new URL(url).hostname)) throw new Error(`${url} is not a test's server.`);
    const response = await fetch(url, {
      method: form ? "POST" : "GET",
      body: form && new URLSearchParams(form),
      headers: { Cookie: [...this.#cookies.values()].join("; ") },
      redirect: "manual",
    });
    for (const cookie of response.headers.getSetCookie()) {
      this.#cookies.set(cookie.replace(/=.*/, ""), cookie.replace(/;.*/, ""));
    }
    const [text, onward] = [await response.text(), response.headers.get("Location")];
    return onward === null ? { url, status: response.status, text } : this.visit(new URL(onward, url).href);
  }

  async #logIn(url: string, login: string): Promise<Page> {
    this.#cookies.clear();
    const page = await this.visit(url);
    if (page.status !== 200) throw new Error(`The provider shows no login page: ${page.text}`);
    return this.visit(page.url, { prompt: "login", login, password: "any" });
  }
}
