// Desks, and the people behind them.

import type { Desk } from "../desks";
import { shift, type Point, type Rect } from "../geometry";
import { CEO_LOOK, lookOf, nth, pick, type Look } from "../looks";
import type { SceneTool } from "../scene";
import type { SpriteName } from "../sprites";
import type { Brush } from "./brush";
import { paintSign, type Board } from "./signs";
import { paintReadOnly, paintStanding, paintTool } from "./tools";

/** Where each part goes, from the desk's top left corner. */
const AT = {
  chair: { x: 1, y: 11 },
  person: { x: 4, y: -1 },
  hands: { x: 4, y: 22 },
  pegboard: { x: 23, y: 0 },
  desktop: { x: 0, y: 22 },
  laptop: { x: 5, y: 25 },
  nameTag: { x: 39, y: 37 },
  usingBubble: { x: 1, y: -21 },
  waitingBubble: { x: 5, y: -14 },
  hireBubble: { x: 5, y: -2 },
  welcomeBox: { x: 54, y: 16 },
} as const satisfies Record<string, Point>;

/** From the top left corner of the CEO's desk. */
const CEO_AT = {
  chair: { x: 20, y: -3 },
  person: { x: 24, y: 0 },
  hands: { x: 24, y: 23 },
  desktop: { x: 0, y: 23 },
  lamp: { x: 3, y: 20 },
  tray: { x: 48, y: 27 },
  nameTag: { x: 32, y: 40 },
  waitingBubble: { x: 47, y: 8 },
} as const satisfies Record<string, Point>;

const NAME_TAG_MAX_PX = 70;
const MAX_PAPERS = 4;
const TYPING = ["hands_type_left", "hands_type_right"] as const;

/** Small things for the places on the desktop that no tool has taken, by the index of the place. */
const KEEPSAKES = [
  { place: 3, rect: { x: 22, y: 17, w: 14, h: 16 }, choices: ["mug", "mug_rose"] },
  { place: 4, rect: { x: 44, y: 17, w: 16, h: 16 }, choices: ["papers", "books", "pens"] },
  { place: 5, rect: { x: 61, y: 14, w: 16, h: 16 }, choices: ["cactus", "sprout", "duck"] },
] as const;

export interface Doing {
  /** Counts keystrokes while a call is on show. */
  beat: number | null;
  liftedTool: string | null;
}

export function paintDesk(brush: Brush, { rect, employee, holdings, overflow }: Desk, doing: Doing): void {
  const look = lookOf(employee.id);
  brush.sprite("chair", shift(AT.chair, rect));
  brush.sprite("pegboard", shift(AT.pegboard, rect));
  if (employee.present) paintPerson(brush, look, shift(AT.person, rect));
  brush.sprite("desk", shift(AT.desktop, rect));
  if (employee.present) {
    brush.sprite(doing.beat === null ? "hands_rest" : nth(TYPING, doing.beat), shift(AT.hands, rect), look.dye);
  }
  brush.sprite(employee.present ? "laptop" : "laptop_shut", shift(AT.laptop, rect));

  for (const { place, rect: spot, choices } of KEEPSAKES) {
    if (overflow || place < holdings.length) continue;
    paintStanding(brush, pick<SpriteName>(choices, `${employee.id} ${choices[0]}`), shift(spot, rect));
  }
  for (const { tool, rect: place, readOnly } of holdings) {
    paintTool(brush, tool, place, tool.id === doing.liftedTool);
    if (readOnly) paintReadOnly(brush, place);
  }
  if (overflow) {
    const box = { ...overflow.rect, y: overflow.rect.y + 4, h: 11 };
    brush.stretch("sign_dark", box);
    brush.text(overflow.count > 99 ? "99+" : `+${String(overflow.count)}`, "white", box);
  }
  paintNameTag(brush, employee.present ? "sign_paper" : "sign_dark", employee.name, shift(AT.nameTag, rect));
}

/** Waiting hides the tool in use, since it is the one that needs the CEO. */
export function paintBubble(brush: Brush, { rect, employee }: Desk, using: SceneTool | null): void {
  if (employee.waiting) {
    brush.sprite("bubble_waiting", shift(AT.waitingBubble, rect));
  } else if (using) {
    const bubble = shift(AT.usingBubble, rect);
    brush.sprite("bubble_using", bubble);
    brush.icon(using, shift(bubble, { x: 3, y: 1 }));
  }
}

export function paintVacancy(brush: Brush, rect: Rect): void {
  brush.sprite("chair", shift(AT.chair, rect));
  brush.sprite("desk", shift(AT.desktop, rect));
  brush.sprite("laptop_shut", shift(AT.laptop, rect));
  brush.sprite("welcome_box", shift(AT.welcomeBox, rect));
  brush.sprite("bubble_hire", shift(AT.hireBubble, rect));
  paintNameTag(brush, "sign_brass", "Hire an agent", shift(AT.nameTag, rect));
}

export function paintCeo(brush: Brush, rect: Rect, waiting: number): void {
  brush.sprite("ceo_chair", shift(CEO_AT.chair, rect));
  paintPerson(brush, CEO_LOOK, shift(CEO_AT.person, rect));
  brush.sprite("ceo_desk", shift(CEO_AT.desktop, rect));
  brush.sprite("hands_rest", shift(CEO_AT.hands, rect), CEO_LOOK.dye);
  brush.sprite("lamp", shift(CEO_AT.lamp, rect));
  const tray = shift(CEO_AT.tray, rect);
  brush.sprite("tray", tray);
  for (let sheet = 0; sheet < Math.min(waiting, MAX_PAPERS); sheet++) {
    brush.sprite("papers", shift(tray, { x: 2, y: -2 - sheet }));
  }
  if (waiting > 0) brush.sprite("bubble_waiting", shift(CEO_AT.waitingBubble, rect));
  paintNameTag(brush, "sign_brass", "You", shift(CEO_AT.nameTag, rect));
}

function paintPerson(brush: Brush, { layers, dye }: Look, at: Point): void {
  for (const layer of layers) brush.sprite(layer, at, dye);
}

function paintNameTag(brush: Brush, board: Board, name: string, top: Point): void {
  paintSign(brush, board, name, top, NAME_TAG_MAX_PX);
}
