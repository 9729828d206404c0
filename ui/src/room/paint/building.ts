// Floors, walls and rugs: everything that the furniture stands in front of.

import type { Decor } from "../decor";
import { bottom, grow, middle, right, type Rect } from "../geometry";
import { FLOOR_Y_PX, WALL_PX, type Layout } from "../layout";
import { frameOf, type SpriteName } from "../sprites";
import type { Brush } from "./brush";
import { paintSign } from "./signs";

const DOOR_Y_PX = 88;
/** From the top of the wall's cut end to the far side of the opening. */
const DOOR_SPAN_PX = 42;
const WALL_SHADOW_PX = 2;

export function paintBuilding(brush: Brush, { rooms, size }: Layout, decor: Decor): void {
  const { equipment, office, ceo, kitchen } = rooms;
  // The office's floor runs on under its side walls, and shows in the doorways.
  paintRoom(brush, { ...office, x: right(equipment), w: office.w + 2 * WALL_PX }, "floor_planks", "wall_office");
  paintRoom(brush, equipment, "floor_stone", "wall_brick");
  paintRoom(brush, ceo, "floor_carpet", "wall_panelled");
  paintRoom(brush, kitchen, "floor_checks", "wall_tiled");

  for (const rug of decor.rugs) brush.stretch(rug.sprite, rug);
  for (const { sprite, x } of decor.props) {
    if (sprite === "window") brush.sprite("daylight", { x: x + 5, y: FLOOR_Y_PX + 3 });
  }

  const upright = (x: number, y: number, end: number): Rect => ({ x, y, w: WALL_PX, h: end - y });
  const beyondDoor = DOOR_Y_PX + DOOR_SPAN_PX;
  const cutEnds = [
    upright(right(equipment), 0, DOOR_Y_PX),
    upright(right(office), 0, DOOR_Y_PX),
    upright(right(office), beyondDoor, kitchen.y + 8),
  ];
  for (const wall of cutEnds) brush.sprite("wall_end", { x: wall.x - 1, y: bottom(wall) - 1 });
  paintWallTops(brush, [
    ...cutEnds,
    upright(right(equipment), beyondDoor, size.h),
    upright(0, 0, size.h),
    upright(right(ceo), 0, size.h),
    { x: right(office), y: bottom(ceo), w: ceo.w + 2 * WALL_PX, h: WALL_PX },
    { x: 0, y: 0, w: size.w, h: WALL_PX },
    { x: 0, y: size.h - WALL_PX, w: size.w, h: WALL_PX },
  ]);
  paintSign(brush, "sign_wood", "EQUIPMENT ROOM", { x: middle(equipment).x, y: equipment.y + 2 }, equipment.w);
}

function paintRoom(brush: Brush, room: Rect, floor: SpriteName, wall: SpriteName): void {
  brush.tile(floor, room);
  brush.tile(wall, { ...room, h: frameOf(wall).h });
}

/** In three passes, so that walls which meet share one outline. */
function paintWallTops(brush: Brush, walls: readonly Rect[]): void {
  for (const wall of walls) brush.fill("shadow", { ...wall, x: right(wall), w: WALL_SHADOW_PX });
  for (const wall of walls) brush.fill("ink", wall);
  for (const wall of walls) brush.fill("slate1", grow(wall, -1));
}
