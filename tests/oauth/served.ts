import type { NewToken } from "../../ui/src/api/generated";
import { test as base } from "../harness";
import type { Outcome } from "../harness/agent";
import type { Browser, Page } from "../harness/browser";
import type { Company } from "../harness/company";
import type { Keychain } from "../harness/keychain";
import type { Finished } from "../harness/processes";

/** A company under `toolroom serve`, whose CEO has the CLI and a browser, and whose employee Ada has REST. */
export class Served {
  #url = "";
  #token = "";

  constructor(
    private readonly company: Company,
    private readonly browser: Browser,
    readonly keychain: Keychain,
  ) {}

  async start(...tools: string[]) {
    const ada = await this.company.hire("Ada", ...tools);
    this.#token = (await this.company.json<NewToken>("token", ada.id)).token;
    await this.restart();
    return ada;
  }

  async restart() {
    await this.company.stopHost();
    this.#url = await this.company.serve();
  }

  /** Runs `toolroom login orders`, while `atProvider` deals with the address that it opens. */
  async login(atProvider = (url: string) => this.browser.consent(url)): Promise<Finished & { page: Page }> {
    const finished = this.company.cli("login", "orders");
    const page = await atProvider(await this.browser.next());
    return { ...(await finished), page };
  }

  async rest(path: string, body?: object): Promise<unknown> {
    const response = await fetch(new URL(`/api/${path}`, this.#url), {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${this.#token}` },
      body: body && JSON.stringify(body),
    });
    return response.json();
  }

  /** Calls with another `nth` are different calls, so none can join another's flight. */
  whoami(nth = 0): Promise<Outcome> {
    return this.rest("tools/orders/actions/whoami", { nth }) as Promise<Outcome>;
  }
}

export const test = base.extend<{ served: Served }>({
  served: ({ company, browser, keychain }, use) => use(new Served(company, browser, keychain)),
});
