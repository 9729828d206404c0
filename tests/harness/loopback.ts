import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";

/** A web server on this computer alone, which keeps its port across a stop. */
export class Site {
  port = 0;
  readonly #server;

  constructor(listener?: RequestListener) {
    this.#server = createServer(listener);
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  async start() {
    await once(this.#server.listen(this.port, "127.0.0.1"), "listening");
    this.port = (this.#server.address() as AddressInfo).port;
  }

  async stop() {
    if (!this.#server.listening) return;
    const closed = once(this.#server.close(), "close");
    this.#server.closeAllConnections();
    await closed;
  }
}

/** For a program that cannot pick a port and say which. */
export async function freePort(): Promise<number> {
  const site = new Site();
  await site.start();
  await site.stop();
  return site.port;
}
