import { join } from "node:path";
import type { Company } from "./company";
import { output, type Daemon } from "./processes";

/** The real gnome-keyring, on a session bus of the company's own, with its files in the company's `HOME`. */
export class Keychain {
  #bus: Daemon | undefined;
  #keyring: Daemon | undefined;

  constructor(private readonly company: Company) {}

  /** Starts it unlocked. One that was stopped comes back with what it held. */
  async start() {
    const { company } = this;
    const config = `--config-file=${join(import.meta.dirname, "session-bus.xml")}`;
    this.#bus ??= await company.start("dbus-daemon", [config, "--nofork", "--print-address"]);
    company.env.DBUS_SESSION_BUS_ADDRESS = await this.#bus.firstLine();
    const args = ["--foreground", "--unlock", "--components=secrets"];
    this.#keyring = await company.start("gnome-keyring-daemon", args, {}, "the user's password");
    await output("gdbus", ["wait", "--session", "--timeout=30", "org.freedesktop.secrets"], company.env);
  }

  /** No dialog can appear on this bus, so it stays locked until it is started anew. */
  async lock() {
    const service = ["--dest=org.freedesktop.secrets", "--object-path=/org/freedesktop/secrets"];
    const lock = ["--method=org.freedesktop.Secret.Service.Lock", "['/org/freedesktop/secrets/collection/login']"];
    await output("gdbus", ["call", "--session", ...service, ...lock], this.company.env);
  }

  /** Leaves a desktop that has a bus and no keychain. */
  async stop() {
    await this.#keyring?.stop();
    this.#keyring = undefined;
  }

  async dissolve() {
    await this.stop();
    await this.#bus?.stop();
  }
}
