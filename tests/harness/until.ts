import { setTimeout as pause } from "node:timers/promises";

export const PATIENCE_MS = 30_000;
const INTERVAL_MS = 50;

type Nothing = undefined | null | false;

/** Tries `probe` until it gives something without throwing. */
export async function until<Value>(
  what: string,
  probe: () => Value | Nothing | Promise<Value | Nothing>,
): Promise<Value> {
  const deadline = Date.now() + PATIENCE_MS;
  let cause: unknown;
  while (Date.now() < deadline) {
    try {
      const value = await probe();
      if (value !== undefined && value !== null && value !== false) return value;
    } catch (error) {
      cause = error;
    }
    await pause(INTERVAL_MS);
  }
  throw new Error(`Gave up waiting for ${what}.`, { cause });
}
