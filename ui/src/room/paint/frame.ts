// One whole picture, from the back to the front.

import { bottom, grow, type Rect } from "../geometry";
import { boundsOf } from "../sprites";
import type { World } from "../world";
import type { Brush } from "./brush";
import { paintBuilding } from "./building";
import { paintPointer, paintSpotlight } from "./pointer";
import { paintBubble, paintCeo, paintDesk, paintVacancy } from "./staff";
import { paintRack } from "./tools";

/** How far hair, signs and shadows reach outside their owner's rectangle. */
const OVERHANG_PX = 4;

export interface Moment {
  nowMs: number;
  /** Counts animation steps, and stands still under reduced motion. */
  beat: number;
}

export function paintFrame(brush: Brush, world: World, { nowMs, beat }: Moment): void {
  const { layout, decor, activity } = world;
  const carried = world.drag?.carried;
  const figures: { rect: Rect; paint: () => void }[] = [];
  const stand = (rect: Rect, paint: () => void) => {
    if (brush.sees(grow(rect, OVERHANG_PX))) figures.push({ rect, paint });
  };

  for (const prop of decor.props) {
    stand(boundsOf(prop), () => {
      brush.sprite(prop.sprite, prop);
    });
  }
  for (const rack of layout.racks) {
    stand(rack.rect, () => {
      paintRack(brush, rack, carried?.kind === "tool" ? carried.tool : null);
    });
  }
  for (const desk of layout.desks) {
    const { id } = desk.employee;
    stand(desk.rect, () => {
      paintDesk(brush, desk, {
        beat: activity.toolOf(id, nowMs) === null ? null : beat,
        liftedTool: carried?.kind === "held" && carried.employee === id ? carried.tool : null,
      });
    });
  }
  stand(layout.vacancy, () => {
    paintVacancy(brush, layout.vacancy);
  });
  stand(layout.ceoDesk, () => {
    paintCeo(brush, layout.ceoDesk, layout.desks.filter((desk) => desk.employee.waiting).length);
  });

  paintBuilding(brush, layout, decor);
  paintSpotlight(brush, world);
  for (const { paint } of figures.sort((a, b) => bottom(a.rect) - bottom(b.rect))) paint();
  for (const desk of layout.desks) {
    const using = activity.toolOf(desk.employee.id, nowMs);
    paintBubble(brush, desk, using === null ? null : world.tool(using));
  }
  paintPointer(brush, world);
}
