// Puts each category's tools on a rack, and the racks in rows.

import { bottom, clamp, right, wrap, type Point, type Rect, type Size } from "./geometry";
import type { SceneTool } from "./scene";
import { ICON_PX } from "./sprites";

export const RACK_HEAD_PX = 10;
export const RACK_FOOT_PX = 5;
export const SHELF_PX = 20;
const POST_PX = 3;
const PLACE_PX = ICON_PX + 1;
const MIN_COLUMNS = 3;
const LETTERS_PER_COLUMN = 4;
const MAX_LABEL_COLUMNS = 6;
const MIN_SHELVES = 2;
const GAP_PX = 4;
const AISLE_PX = 7;
const MIN_FURNISHED_PX = 56;

export interface Place {
  rect: Rect;
  tool: SceneTool | null;
}

export interface Rack {
  category: string;
  rect: Rect;
  shelves: number;
  places: Place[];
}

export interface RackRows {
  racks: Rack[];
  /** The floor beside each short row. */
  gaps: Rect[];
  bottom: number;
}

interface Shape extends Size {
  category: string;
  tools: SceneTool[];
  columns: number;
  shelves: number;
}

export function placeRacks(tools: readonly SceneTool[], origin: Point, width: number): RackRows {
  const maxColumns = Math.floor((width - rackWidth(0)) / PLACE_PX);
  const shapes = byCategory(tools).map(([category, members]) => shapeOf(category, members, maxColumns));
  const placed: RackRows = { racks: [], gaps: [], bottom: origin.y };
  let y = origin.y;
  for (const row of wrap(shapes, width, GAP_PX)) {
    const band = { x: origin.x, y, w: width, h: Math.max(...row.map((shape) => shape.h)) };
    let x = band.x;
    for (const shape of justify(row, width)) {
      placed.racks.push(build(shape, { x, y }));
      x += shape.w + GAP_PX;
    }
    placed.gaps.push({ ...band, x, w: right(band) - x });
    placed.bottom = bottom(band);
    y = placed.bottom + AISLE_PX;
  }
  return placed;
}

/** In alphabetical order, with the user's own tools last. */
function byCategory(tools: readonly SceneTool[]): [string, SceneTool[]][] {
  const groups = new Map<string, SceneTool[]>();
  for (const tool of tools) {
    const group = groups.get(tool.category);
    if (group) group.push(tool);
    else groups.set(tool.category, [tool]);
  }
  return [...groups].sort(([a], [b]) => Number(a === "custom") - Number(b === "custom") || a.localeCompare(b));
}

function rackWidth(columns: number): number {
  return columns * PLACE_PX - 1 + 2 * POST_PX;
}

function shapeOf(category: string, tools: SceneTool[], maxColumns: number): Shape {
  const forLabel = Math.min(Math.ceil(category.length / LETTERS_PER_COLUMN), MAX_LABEL_COLUMNS);
  const columns = clamp(Math.max(Math.ceil(tools.length / MIN_SHELVES), forLabel), MIN_COLUMNS, maxColumns);
  const shelves = Math.max(MIN_SHELVES, Math.ceil(tools.length / columns));
  const h = RACK_HEAD_PX + shelves * SHELF_PX + RACK_FOOT_PX;
  return { category, tools, columns, shelves, w: rackWidth(columns), h };
}

/** Lengthens a row's racks in turn, unless the floor beside them is wide enough to furnish. */
function justify(row: readonly Shape[], width: number): Shape[] {
  const spare = row.reduce((left, shape) => left - shape.w - GAP_PX, width + GAP_PX);
  const extra = spare > MIN_FURNISHED_PX ? 0 : Math.floor(spare / PLACE_PX);
  return row.map((shape, index) => {
    const columns = shape.columns + Math.ceil((extra - index) / row.length);
    return { ...shape, columns, w: rackWidth(columns) };
  });
}

function build({ category, tools, columns, shelves, w, h }: Shape, { x, y }: Point): Rack {
  const places = Array.from({ length: columns * shelves }, (_, index) => ({
    tool: tools[index] ?? null,
    rect: {
      x: x + POST_PX + (index % columns) * PLACE_PX,
      y: y + RACK_HEAD_PX + Math.floor(index / columns) * SHELF_PX + 1,
      w: ICON_PX,
      h: ICON_PX,
    },
  }));
  return { category, rect: { x, y, w, h }, shelves, places };
}
