// Decides where the decor goes in a floor plan.

import { arrange, hang, moveDecor, repeat, type Decor } from "./decor";
import { middle, type Rect } from "./geometry";
import { KITCHEN_GROUPS, OFFICE_GROUPS, OFFICE_HANGINGS, STORE_GROUPS } from "./groups";
import type { Layout } from "./layout";
import { prop, type Prop } from "./sprites";

const HANGINGS_Y_PX = 4;
const KITCHEN_UNITS_DEPTH_PX = 46;
const LAMP_SPACING_PX = 108;
/** About a screen's height, so that the same furniture is seldom seen twice at once. */
const REPEAT_AFTER_PX = 450;

const CEO_ROOM: Decor = {
  props: [
    prop("painting", 35, 6),
    prop("bookcase", 2, 10),
    prop("aquarium", 58, 16),
    prop("cat", 22, 114),
    prop("plant_tall", 78, 105),
  ],
  rugs: [{ sprite: "rug_rose", x: 6, y: 66, w: 80, h: 64 }],
};

const KITCHEN_UNITS: Decor = {
  props: [prop("wall_shelf", 38, -1), prop("cooler", 3, 7), prop("counter", 22, 7), prop("fridge", 71, 3)],
  rugs: [],
};

export function furnish({ rooms, spare, size }: Layout): Decor {
  const { equipment, office, ceo, kitchen } = rooms;
  const times = Math.ceil(size.h / REPEAT_AFTER_PX);
  const kitchenFloor = { ...kitchen, y: kitchen.y + KITCHEN_UNITS_DEPTH_PX, h: kitchen.h - KITCHEN_UNITS_DEPTH_PX };
  const parts = [
    { props: lamps(equipment), rugs: [] },
    ...arrange(repeat(STORE_GROUPS, times), spare.equipment),
    ...hang(OFFICE_HANGINGS, { ...office, y: office.y + HANGINGS_Y_PX }),
    ...arrange(repeat(OFFICE_GROUPS, times), spare.office),
    moveDecor(CEO_ROOM, ceo),
    moveDecor(KITCHEN_UNITS, kitchen),
    ...arrange(repeat(KITCHEN_GROUPS, times), [kitchenFloor]),
  ];
  return { props: parts.flatMap((part) => part.props), rugs: parts.flatMap((part) => part.rugs) };
}

/** In pairs, to leave the middle of the wall for the room's sign. */
function lamps(room: Rect): Prop[] {
  const pairs = Math.max(1, Math.floor(room.w / (2 * LAMP_SPACING_PX)));
  return Array.from({ length: 2 * pairs }, (_, index) =>
    prop("wall_lamp", middle(room).x - 5 + (index - pairs + 0.5) * LAMP_SPACING_PX, room.y),
  );
}
