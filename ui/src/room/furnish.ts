// Decides where the decor goes in a floor plan.

import { Decorator, KITCHEN_GROUPS, OFFICE_GROUPS, OFFICE_HANGINGS, STORE_GROUPS, type Decor } from "./decor";
import { middle, shift, type Rect } from "./geometry";
import type { Layout } from "./layout";
import { prop, type Prop } from "./sprites";

const HANGINGS_Y_PX = 4;
const KITCHEN_UNITS_DEPTH_PX = 46;
const LAMP_SPACING_PX = 96;

const CEO_ROOM: Decor = {
  props: [
    prop("painting", 35, 6),
    prop("bookcase", 2, 10),
    prop("aquarium", 58, 16),
    prop("cat", 22, 116),
    prop("plant_tall", 75, 105),
  ],
  rugs: [{ sprite: "rug_rose", x: 6, y: 66, w: 80, h: 64 }],
};

const KITCHEN_UNITS: readonly Prop[] = [
  prop("wall_shelf", 38, -1),
  prop("cooler", 3, 7),
  prop("counter", 22, 7),
  prop("fridge", 71, 3),
];

export function furnish({ rooms, spare }: Layout): Decor {
  const { equipment, office, ceo, kitchen } = rooms;
  const decorators = [
    filled(new Decorator(STORE_GROUPS), spare.equipment),
    filled(new Decorator(OFFICE_GROUPS), spare.office),
    filled(new Decorator(KITCHEN_GROUPS), [
      { ...kitchen, y: kitchen.y + KITCHEN_UNITS_DEPTH_PX, h: kitchen.h - KITCHEN_UNITS_DEPTH_PX },
    ]),
  ];
  const backWall = new Decorator(OFFICE_HANGINGS);
  backWall.hang({ ...office, y: office.y + HANGINGS_Y_PX });
  return {
    props: [
      ...decorators.flatMap((decorator) => decorator.props),
      ...backWall.props,
      ...lamps(equipment),
      ...CEO_ROOM.props.map((part) => shift(part, ceo)),
      ...KITCHEN_UNITS.map((part) => shift(part, kitchen)),
    ],
    rugs: [...decorators.flatMap((decorator) => decorator.rugs), ...CEO_ROOM.rugs.map((rug) => shift(rug, ceo))],
  };
}

function filled(decorator: Decorator, areas: readonly Rect[]): Decorator {
  for (const area of areas) decorator.fill(area);
  return decorator;
}

/** In pairs, to leave the middle of the wall for the room's sign. */
function lamps(room: Rect): Prop[] {
  const pairs = Math.max(1, Math.round(room.w / (2 * LAMP_SPACING_PX) - 0.25));
  return Array.from({ length: 2 * pairs }, (_, index) =>
    prop("wall_lamp", middle(room).x - 5 + (index - pairs + 0.5) * LAMP_SPACING_PX, room.y),
  );
}
