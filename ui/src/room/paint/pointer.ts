// What follows the CEO's hand: the name of the thing pointed at, the carried tool, and where it may land.

import type { Drag, Landing } from "../drag";
import { bottom, grow, middle, right, type Rect } from "../geometry";
import type { Layout } from "../layout";
import { DESK_REACH_PX } from "../spots";
import { ICON_PX, type ColorName } from "../sprites";
import type { World } from "../world";
import type { Brush } from "./brush";
import { paintHint } from "./signs";
import { paintReadOnly } from "./tools";

const BRACKET_PX = 6;

/** Lights the floor where the carried tool would land. */
export function paintSpotlight(brush: Brush, { layout, drag }: World): void {
  const zone = drag && dropZones(layout, drag).find(({ chosen }) => chosen);
  if (zone) brush.fill("glow", zone.rect);
}

export function paintPointer(brush: Brush, world: World): void {
  const { drag, pointed } = world;
  if (drag) {
    paintDrag(brush, world, drag);
  } else if (pointed) {
    paintBrackets(brush, grow(pointed.area, 2), "white", BRACKET_PX - 2);
    paintHint(brush, pointed.label, { x: middle(pointed.area).x, y: pointed.area.y - 2 });
  }
}

function paintDrag(brush: Brush, world: World, drag: Drag): void {
  for (const { rect, chosen } of dropZones(world.layout, drag)) {
    paintBrackets(brush, rect, chosen ? "green" : "white", chosen ? Infinity : BRACKET_PX);
  }

  const tool = world.tool(drag.carried.tool);
  if (!tool || !drag.at) return;
  const hand = { x: drag.at.x - ICON_PX / 2, y: drag.at.y - ICON_PX + 4, w: ICON_PX, h: ICON_PX };
  brush.fill("shadow", { x: hand.x + 3, y: bottom(hand) + 3, w: ICON_PX - 4, h: 2 });
  brush.icon(tool, hand);
  if (drag.carried.kind === "tool" && drag.readOnly) paintReadOnly(brush, hand);
  const landing = drag.landing(world.layout);
  const hintY = landing?.kind === "desk" ? Math.min(hand.y, landing.desk.rect.y - DESK_REACH_PX) : hand.y;
  paintHint(brush, landing ? consequence(landing, drag.readOnly) : tool.name, { x: drag.at.x, y: hintY });
}

function dropZones(layout: Layout, drag: Drag): { rect: Rect; chosen: boolean }[] {
  const landing = drag.landing(layout);
  if (drag.carried.kind === "held") return [{ rect: grow(layout.rooms.equipment, -1), chosen: landing !== null }];
  return layout.desks.map((desk) => ({
    rect: grow(desk.rect, DESK_REACH_PX),
    chosen: landing?.kind === "desk" && landing.desk === desk,
  }));
}

function consequence(landing: Landing, readOnly: boolean): string {
  if (landing.kind === "equipment") return "Take it back";
  const { name } = landing.desk.employee;
  return readOnly ? `Give read-only to ${name}` : `Give to ${name}. Hold Shift for read-only`;
}

/** Marks the four corners. Arms long enough to meet make a whole frame. */
function paintBrackets(brush: Brush, rect: Rect, color: ColorName, armPx: number): void {
  const w = Math.min(armPx, rect.w);
  const h = Math.min(armPx, rect.h);
  const arms = [
    ...[rect.y, bottom(rect) - 1].flatMap((y) => [rect.x, right(rect) - w].map((x) => ({ x, y, w, h: 1 }))),
    ...[rect.x, right(rect) - 1].flatMap((x) => [rect.y, bottom(rect) - h].map((y) => ({ x, y, w: 1, h }))),
  ];
  for (const arm of arms) brush.fill("ink", grow(arm, 1));
  for (const arm of arms) brush.fill(color, arm);
}
