// The floor plan. From the left: the equipment room, the open office, and the CEO's room above a kitchen.

import { DESK, setDesk, type Desk } from "./desks";
import { right, type Rect, type Size } from "./geometry";
import { placeRacks, type Rack, type RackRows } from "./racks";
import type { Scene } from "./scene";

/** A wall's thickness, seen from above. */
export const WALL_PX = 4;
/** Where the back walls meet the floor. */
export const FLOOR_Y_PX = 46;

const MIN_EQUIPMENT_PX = 132;
const EQUIPMENT_MARGIN_PX = 8;
const FIRST_RACK_Y_PX = 19;
const FIRST_DESK_Y_PX = 52;
const DESK_CELL: Size = { w: DESK.w + 8, h: DESK.h + 14 };
const OFFICE_MARGINS_PX = 10;
const MIN_OFFICE_PX = 2 * DESK_CELL.w + OFFICE_MARGINS_PX;
const CEO_ROOM: Size = { w: 92, h: 136 };
const CEO_DESK: Rect = { x: 14, y: 58, w: 64, h: 56 };
const FIXED_WIDTH_PX = CEO_ROOM.w + 4 * WALL_PX;
const MIN_BUILDING: Size = { w: MIN_EQUIPMENT_PX + MIN_OFFICE_PX + FIXED_WIDTH_PX, h: 240 };
/** Of any width to spare, the part that the office takes when all else is equal. */
const OFFICE_SHARE = 0.6;

export interface Layout {
  size: Size;
  /** Each room takes in its back wall. */
  rooms: Record<"equipment" | "office" | "ceo" | "kitchen", Rect>;
  racks: Rack[];
  desks: Desk[];
  vacancy: Rect;
  ceoDesk: Rect;
  /** Floor that nothing above needs. */
  spare: Record<"equipment" | "office", Rect[]>;
}

interface Split {
  equipmentWidth: number;
  officeWidth: number;
  columns: number;
  rackRows: RackRows;
  height: number;
}

/** Fills the view, and grows downwards when the company needs more room than that. */
export function layOut(scene: Scene, view: Size): Layout {
  const width = Math.max(view.w, MIN_BUILDING.w);
  const split = bestSplit(scene, width - FIXED_WIDTH_PX, Math.max(view.h, MIN_BUILDING.h));
  const inside = { y: WALL_PX, h: split.height - 2 * WALL_PX };
  const equipment = { ...inside, x: WALL_PX, w: split.equipmentWidth };
  const office = { ...inside, x: right(equipment) + WALL_PX, w: split.officeWidth };
  const ceo = { ...CEO_ROOM, x: right(office) + WALL_PX, y: WALL_PX };
  const kitchen = { ...ceo, y: ceo.h + 2 * WALL_PX, h: inside.h - ceo.h - WALL_PX };
  const floorEnd = split.height - WALL_PX;

  const cellWidth = Math.floor((office.w - OFFICE_MARGINS_PX) / split.columns);
  const deskAt = (index: number) => ({
    x: office.x + ((OFFICE_MARGINS_PX + cellWidth - DESK.w) >> 1) + (index % split.columns) * cellWidth,
    y: FIRST_DESK_Y_PX + Math.floor(index / split.columns) * DESK_CELL.h,
  });
  const tools = new Map(scene.tools.map((tool) => [tool.id, tool]));
  const vacancy = { ...DESK, ...deskAt(scene.employees.length) };
  const besideVacancy = right(vacancy) + WALL_PX;
  const belowVacancy = vacancy.y + DESK_CELL.h - WALL_PX;
  const belowRacks = Math.max(split.rackRows.bottom, FLOOR_Y_PX) + 2;

  return {
    size: { w: width, h: split.height },
    rooms: { equipment, office, ceo, kitchen },
    racks: split.rackRows.racks,
    desks: scene.employees.map((employee, index) => setDesk(employee, deskAt(index), tools)),
    vacancy,
    ceoDesk: { ...CEO_DESK, x: ceo.x + CEO_DESK.x, y: ceo.y + CEO_DESK.y },
    spare: {
      equipment: [
        ...split.rackRows.gaps,
        { x: equipment.x + WALL_PX, y: belowRacks, w: equipment.w - 2 * WALL_PX, h: floorEnd - belowRacks },
      ],
      office: [
        { ...vacancy, x: besideVacancy, w: right(office) - besideVacancy },
        { x: office.x + WALL_PX, y: belowVacancy, w: office.w - 2 * WALL_PX, h: floorEnd - belowVacancy },
      ],
    },
  };
}

/** The largest whole zoom at which the building fits the screen, or else `minZoom`, where it scrolls. */
export function fitZoom(scene: Scene, screen: Size, minZoom: number): number {
  let zoom = Math.floor(Math.min(screen.w / MIN_BUILDING.w, screen.h / MIN_BUILDING.h));
  while (zoom > minZoom && layOut(scene, viewAt(screen, zoom)).size.h > viewAt(screen, zoom).h) zoom--;
  return Math.max(zoom, minZoom);
}

/** How many whole art pixels a screen of this many device pixels shows. */
export function viewAt(screen: Size, zoom: number): Size {
  return { w: Math.floor(screen.w / zoom), h: Math.floor(screen.h / zoom) };
}

/** Shares the width between racks and desks so that the building needs the least scrolling. */
function bestSplit(scene: Scene, width: number, minHeight: number): Split {
  const splitAt = (officeWidth: number): Split => {
    const equipmentWidth = width - officeWidth;
    const origin = { x: WALL_PX + EQUIPMENT_MARGIN_PX, y: FIRST_RACK_Y_PX };
    const rackRows = placeRacks(scene.tools, origin, equipmentWidth - 2 * EQUIPMENT_MARGIN_PX);
    const columns = Math.floor((officeWidth - OFFICE_MARGINS_PX) / DESK_CELL.w);
    const desksEnd = FIRST_DESK_Y_PX + Math.ceil((scene.employees.length + 1) / columns) * DESK_CELL.h;
    const height = Math.max(minHeight, desksEnd - WALL_PX, rackRows.bottom + 2 * WALL_PX);
    return { equipmentWidth, officeWidth, columns, rackRows, height };
  };
  const widest = width - MIN_EQUIPMENT_PX;
  let best = splitAt(MIN_OFFICE_PX + Math.floor((widest - MIN_OFFICE_PX) * OFFICE_SHARE));
  for (let officeWidth = MIN_OFFICE_PX; officeWidth <= widest; officeWidth += DESK_CELL.w) {
    const split = splitAt(officeWidth);
    if (split.height < best.height) best = split;
  }
  return best;
}
