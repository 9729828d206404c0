// Spreads groups of furniture over whatever floor and wall is left.

import { shift, wrap, type Point, type Rect, type Size } from "./geometry";
import type { Prop, SpriteName } from "./sprites";

const GAP_PX = 6;

export interface Rug extends Rect {
  sprite: SpriteName;
}

export interface Decor {
  props: Prop[];
  rugs: Rug[];
}

export type Group = Decor & Size;

/** Deals the groups out over the areas in evenly spaced rows. Each is used once, so floor may be left bare. */
export function arrange(groups: readonly Group[], areas: readonly Rect[]): Decor[] {
  const deck = [...groups];
  return areas.flatMap((area) => {
    const rows: Group[][] = [];
    let spare = area.h;
    for (;;) {
      const row = dealRow(deck, { w: area.w, h: spare - GAP_PX * rows.length });
      if (row.length === 0) break;
      rows.push(row);
      spare -= heightOf(row);
    }
    let line = area.y;
    return rows.flatMap((row) => {
      line += Math.floor(spare / (rows.length + 1)) + heightOf(row);
      return spread(row, area, (member) => line - member.h);
    });
  });
}

/** Hangs one row from the top of a wall, repeating the groups along it. */
export function hang(groups: readonly Group[], wall: Rect): Decor[] {
  const enough = repeat(groups, Math.ceil(wall.w / widthOf(groups)));
  return spread(wrap(enough, wall.w - 2 * GAP_PX, GAP_PX)[0] ?? [], wall, () => wall.y);
}

export function repeat(groups: readonly Group[], times: number): Group[] {
  return Array.from({ length: times }, () => groups).flat();
}

export function moveDecor({ props, rugs }: Decor, by: Point): Decor {
  return { props: props.map((part) => shift(part, by)), rugs: rugs.map((rug) => shift(rug, by)) };
}

/** Takes from the deck the first groups that fit side by side, no two alike. */
function dealRow(deck: Group[], room: Size): Group[] {
  const row: Group[] = [];
  for (const member of new Set(deck)) {
    if (member.h > room.h || widthOf([...row, member]) + GAP_PX * row.length > room.w) continue;
    row.push(member);
    deck.splice(deck.indexOf(member), 1);
  }
  return row;
}

function spread(row: readonly Group[], area: Rect, topOf: (member: Group) => number): Decor[] {
  const margin = (area.w - widthOf(row)) / (2 * row.length);
  return row.map((member, index) => {
    const x = area.x + widthOf(row.slice(0, index)) + Math.floor((2 * index + 1) * margin);
    return moveDecor(member, { x, y: topOf(member) });
  });
}

const widthOf = (row: readonly Group[]): number => row.reduce((sum, member) => sum + member.w, 0);
const heightOf = (row: readonly Group[]): number => Math.max(...row.map((member) => member.h));
