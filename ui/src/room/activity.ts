// Who is seen to be at work. Most calls end within milliseconds, so each stays on show for a moment.

import type { SceneEmployee } from "./scene";

export const LINGER_MS = 1500;

export class Activity {
  private readonly calls = new Map<string, { tool: string; untilMs: number }>();

  observe(employees: readonly SceneEmployee[], nowMs: number): void {
    for (const [employee, call] of this.calls) {
      call.untilMs = Math.min(call.untilMs, nowMs + LINGER_MS);
      if (call.untilMs <= nowMs) this.calls.delete(employee);
    }
    for (const { id, using } of employees) {
      if (using !== null) this.calls.set(id, { tool: using, untilMs: Infinity });
    }
  }

  toolOf(employee: string, nowMs: number): string | null {
    const call = this.calls.get(employee);
    return call && call.untilMs > nowMs ? call.tool : null;
  }

  /** When the first call on show will leave it: `Infinity` while all still run, and null if there is none. */
  nextEndMs(nowMs: number): number | null {
    const ends = [...this.calls.values()].map((call) => call.untilMs).filter((untilMs) => untilMs > nowMs);
    return ends.length > 0 ? Math.min(...ends) : null;
  }
}
