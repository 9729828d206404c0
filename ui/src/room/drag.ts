// Carrying a tool with the pointer, from the press to the drop.

import type { Desk } from "./desks";
import { contains, type Point } from "./geometry";
import type { Layout } from "./layout";
import type { RoomEvents, Target } from "./scene";
import { deskAt } from "./spots";

/** A press that strays less than this is still a click. */
const SLOP_PX = 3;

export type Carried = Extract<Target, { kind: "tool" | "held" }>;

export type Landing = { kind: "desk"; desk: Desk } | { kind: "equipment"; from: string };

export const canCarry = (target: Target): target is Carried => target.kind === "tool" || target.kind === "held";

export class Drag {
  /** The tool has left its place, so the release is not a click. */
  lifted = false;
  readOnly = false;
  /** Null while the pointer is outside the view, where the building may be scrolled out of sight. */
  at: Point | null;

  constructor(
    readonly carried: Carried,
    private readonly start: Point,
  ) {
    this.at = start;
  }

  moveTo(at: Point | null): void {
    this.at = at;
    this.lifted ||= at === null || Math.hypot(at.x - this.start.x, at.y - this.start.y) >= SLOP_PX;
  }

  /** Where the tool would go if it were let go now. */
  landing(layout: Layout): Landing | null {
    if (!this.lifted || !this.at) return null;
    if (this.carried.kind === "held") {
      return contains(layout.rooms.equipment, this.at) ? { kind: "equipment", from: this.carried.employee } : null;
    }
    const desk = deskAt(layout, this.at);
    return desk && { kind: "desk", desk };
  }

  drop(layout: Layout, events: Pick<RoomEvents, "grant" | "revoke">): void {
    const landing = this.landing(layout);
    if (landing?.kind === "desk") events.grant(landing.desk.employee.id, this.carried.tool, this.readOnly);
    if (landing?.kind === "equipment") events.revoke(landing.from, this.carried.tool);
  }
}
