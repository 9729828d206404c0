// All that the room knows, with no DOM in it.

import { Activity } from "./activity";
import type { Decor } from "./decor";
import { canCarry, Drag } from "./drag";
import { furnish } from "./furnish";
import type { Point, Size } from "./geometry";
import { layOut, type Layout } from "./layout";
import type { RoomEvents, Scene, SceneTool } from "./scene";
import { spotAt, spotsOf, type Spot } from "./spots";

export class World {
  scene: Scene = { tools: [], employees: [] };
  layout: Layout = layOut(this.scene, { w: 0, h: 0 });
  decor: Decor = furnish(this.layout);
  spots: Spot[] = [];
  readonly activity = new Activity();
  private press: { drag: Drag; key: string } | null = null;
  private pointedKey: string | null = null;

  /** The tool in the CEO's hand, once it has left its place. */
  get drag(): Drag | null {
    return this.press?.drag.lifted ? this.press.drag : null;
  }

  /** What the pointer or the keyboard's focus rests on. */
  get pointed(): Spot | null {
    return this.spots.find((spot) => spot.key === this.pointedKey) ?? null;
  }

  tool(id: string): SceneTool | null {
    return this.scene.tools.find((tool) => tool.id === id) ?? null;
  }

  show(scene: Scene, view: Size, nowMs: number): void {
    this.scene = scene;
    this.layout = layOut(scene, view);
    this.decor = furnish(this.layout);
    this.spots = spotsOf(this.layout);
    this.activity.observe(scene.employees, nowMs);
    if (!this.spots.some((spot) => spot.key === this.press?.key)) this.cancel();
  }

  /** Returns whether that changed anything. */
  pointAt(spot: Spot | null): boolean {
    const before = this.pointedKey;
    this.pointedKey = spot?.key ?? null;
    return this.pointedKey !== before;
  }

  /** Returns whether there was a tool to take hold of. */
  grab(at: Point): boolean {
    const spot = spotAt(this.spots, at);
    this.press = spot && canCarry(spot.target) ? { drag: new Drag(spot.target, at), key: spot.key } : null;
    return this.press !== null;
  }

  carry(to: Point | null, readOnly: boolean): void {
    if (!this.press) return;
    this.press.drag.moveTo(to);
    this.press.drag.readOnly = readOnly;
  }

  release(events: Pick<RoomEvents, "grant" | "revoke">): void {
    const { drag } = this;
    this.cancel();
    drag?.drop(this.layout, events);
  }

  cancel(): void {
    this.press = null;
  }
}
