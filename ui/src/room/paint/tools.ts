// Racks, and a tool with the marks of its state.

import { bottom, middle, shift, type Rect } from "../geometry";
import { nth } from "../looks";
import { RACK_FOOT_PX, RACK_HEAD_PX, SHELF_PX, type Rack } from "../racks";
import type { SceneTool } from "../scene";
import { frameOf, type SpriteName } from "../sprites";
import type { Brush } from "./brush";
import { paintSign } from "./signs";

const STOCK = ["stock_boxes", "stock_binders", "stock_bin", "stock_tins"] as const;

export function paintRack(brush: Brush, { category, rect, shelves, places }: Rack, liftedTool: string | null): void {
  const top = frameOf("rack_top").h;
  brush.stretch("rack_top", { ...rect, y: rect.y + RACK_HEAD_PX - top, h: top });
  for (let shelf = 0; shelf < shelves; shelf++) {
    brush.stretch("rack_shelf", { ...rect, y: rect.y + RACK_HEAD_PX + shelf * SHELF_PX, h: SHELF_PX });
  }
  brush.stretch("rack_foot", { ...rect, y: bottom(rect) - RACK_FOOT_PX, h: RACK_FOOT_PX });
  paintSign(brush, "sign_paper", category.replaceAll("_", " "), { x: middle(rect).x, y: rect.y - 1 }, rect.w);

  places.forEach(({ tool, rect: place }, index) => {
    if (tool) {
      paintTool(brush, tool, place, tool.id === liftedTool);
      if (tool.restricted) brush.sprite("mark_restricted", shift(place, { x: -1, y: 10 }));
    } else if (index >= places.length / shelves) {
      // The top shelf is left bare, so that stock is never taken for a tool beside it.
      paintStanding(brush, nth(STOCK, category.length + index), place);
    }
  });
}

export function paintTool(brush: Brush, tool: SceneTool, place: Rect, lifted: boolean): void {
  brush.icon(tool, place, lifted || tool.state === "disabled");
  if (tool.state !== "ready") brush.sprite(`mark_${tool.state}`, shift(place, { x: 8, y: -1 }));
}

export function paintReadOnly(brush: Brush, place: Rect): void {
  brush.sprite("mark_read_only", shift(place, { x: 6, y: 10 }));
}

/** Stands a sprite in the middle of a place's bottom edge. */
export function paintStanding(brush: Brush, sprite: SpriteName, place: Rect): void {
  const { w, h } = frameOf(sprite);
  brush.sprite(sprite, { x: place.x + ((place.w - w) >> 1), y: bottom(place) - h });
}
