// Lettered signs: rack labels, name tags and hints.

import { clamp, right, bottom, type Point } from "../geometry";
import type { ColorName, SpriteName } from "../sprites";
import type { Brush } from "./brush";

const SIGN_HEIGHT_PX = 11;
const PADDING_PX = 3;
const HINT_MAX_WIDTH_PX = 220;

const LETTERING = {
  sign_paper: "ink",
  sign_brass: "ink",
  sign_wood: "white",
  sign_dark: "white",
} as const satisfies Partial<Record<SpriteName, ColorName>>;

export type Board = keyof typeof LETTERING;

/** `top` is the middle of the sign's top edge. */
export function paintSign(brush: Brush, board: Board, words: string, top: Point, maxWidth: number): void {
  const { text, width } = brush.fit(words, maxWidth - 2 * PADDING_PX);
  const w = width + 2 * PADDING_PX;
  const box = { x: top.x - (w >> 1), y: top.y, w, h: SIGN_HEIGHT_PX };
  brush.stretch(board, box);
  brush.text(text, LETTERING[board], box);
}

/** A sign that floats just above a point, and stays inside the view. */
export function paintHint(brush: Brush, words: string, above: Point): void {
  const { view } = brush;
  const reach = Math.ceil(brush.fit(words, HINT_MAX_WIDTH_PX).width / 2) + PADDING_PX + 1;
  const top = {
    x: Math.round(clamp(above.x, view.x + reach, right(view) - reach)),
    y: Math.round(clamp(above.y - SIGN_HEIGHT_PX - 2, view.y + 1, bottom(view) - SIGN_HEIGHT_PX)),
  };
  paintSign(brush, "sign_dark", words, top, HINT_MAX_WIDTH_PX + 2 * PADDING_PX);
}
