// Furniture that means nothing, in small believable groups that fill whatever floor and wall is left.

import { bottom, right, shift, wrap, type Rect, type Size } from "./geometry";
import { boundsOf, prop, type Prop, type SpriteName } from "./sprites";

const GAP_PX = 6;

export interface Rug extends Rect {
  sprite: SpriteName;
}

export interface Decor {
  props: Prop[];
  rugs: Rug[];
}

export type Group = Decor & Size;

function group(props: Prop[], rugs: Rug[] = []): Group {
  const parts = [...props.map(boundsOf), ...rugs];
  return { props, rugs, w: Math.max(...parts.map(right)), h: Math.max(...parts.map(bottom)) };
}

export const STORE_GROUPS: readonly Group[] = [
  group([prop("lockers", 0, 0), prop("ladder", 35, 10)]),
  group([prop("workbench", 0, 0)]),
  group([prop("cartons", 0, 0), prop("drum", 33, 12)]),
  group([prop("crate", 0, 0), prop("crate", 8, 12), prop("drum", 29, 6)]),
  group([prop("trolley", 0, 0)]),
  group([prop("cabinet", 0, 0), prop("cabinet", 15, 0), prop("bin", 33, 19)]),
  group([prop("cartons", 0, 0)]),
  group([prop("crate", 0, 0)]),
];

export const OFFICE_GROUPS: readonly Group[] = [
  group(
    [prop("sofa", 5, 0), prop("plant_leafy", 54, -4), prop("coffee_table", 14, 29)],
    [{ sprite: "rug_blue", x: 0, y: 14, w: 60, h: 36 }],
  ),
  group([prop("cabinet", 0, 2), prop("printer", 16, 0), prop("bin", 44, 21), prop("plant_tall", 56, 1)]),
  group([prop("whiteboard", 0, 0), prop("plant_leafy", 42, 6)]),
  group(
    [prop("bookcase", 0, 0), prop("floor_lamp", 56, 5), prop("armchair", 33, 19)],
    [{ sprite: "rug_sand", x: 20, y: 28, w: 50, h: 22 }],
  ),
  group([prop("aquarium", 0, 0), prop("plant_tall", 34, 6), prop("cooler", 51, 3)]),
];

export const KITCHEN_GROUPS: readonly Group[] = [
  group([prop("cafe_table", 0, 6), prop("plant_leafy", 58, 0)]),
  group([prop("cafe_table", 14, 2), prop("bin", 0, 0)]),
  group([prop("armchair", 0, 10), prop("floor_lamp", 25, 0), prop("armchair", 40, 10)]),
];

export const OFFICE_HANGINGS: readonly Group[] = (
  ["window", "wall_clock", "corkboard", "window", "wall_shelf", "painting"] as const
).map((sprite) => group([prop(sprite, 0, sprite === "window" ? 0 : 3)]));

/** Deals groups out to one area after another, and starts over only when none that is left fits. */
export class Decorator implements Decor {
  readonly props: Prop[] = [];
  readonly rugs: Rug[] = [];
  private queue: readonly Group[];

  constructor(groups: readonly Group[]) {
    this.queue = groups;
  }

  /** Fills the area with evenly spaced rows, each standing on one line. */
  fill(area: Rect): void {
    const rows: Group[][] = [];
    let spare = area.h;
    for (let row = this.dealRow(area.w, spare); row.length > 0; row = this.dealRow(area.w, spare - GAP_PX * rows.length)) {
      rows.push(row);
      spare -= heightOf(row);
    }
    let line = area.y;
    for (const row of rows) {
      line += Math.floor(spare / (rows.length + 1)) + heightOf(row);
      this.spread(row, area, (member) => line - member.h);
    }
  }

  /** Hangs one row from the top of a wall. */
  hang(wall: Rect): void {
    const repeats = Array.from({ length: Math.ceil(wall.w / widthOf(this.queue)) }, () => this.queue);
    this.spread(wrap(repeats.flat(), wall.w - 2 * GAP_PX, GAP_PX)[0] ?? [], wall, () => wall.y);
  }

  private dealRow(width: number, height: number): Group[] {
    const row: Group[] = [];
    for (const member of this.queue) {
      if (member.h <= height && widthOf([...row, member]) + GAP_PX * row.length <= width) row.push(member);
    }
    this.queue = [...this.queue.filter((member) => !row.includes(member)), ...row];
    return row;
  }

  private spread(row: readonly Group[], area: Rect, topOf: (member: Group) => number): void {
    const margin = (area.w - widthOf(row)) / (2 * row.length);
    let x = area.x + margin;
    for (const member of row) {
      const at = { x: Math.floor(x), y: topOf(member) };
      this.props.push(...member.props.map((part) => shift(part, at)));
      this.rugs.push(...member.rugs.map((rug) => shift(rug, at)));
      x += member.w + 2 * margin;
    }
  }
}

const widthOf = (row: readonly Group[]): number => row.reduce((sum, member) => sum + member.w, 0);
const heightOf = (row: readonly Group[]): number => Math.max(...row.map((member) => member.h));
