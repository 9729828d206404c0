// What can be pointed at: one list that hit-testing, the hover label and the buttons all share.

import { SEAT, type Desk } from "./desks";
import { contains, grow, shift, type Point, type Rect } from "./geometry";
import type { Layout } from "./layout";
import type { SceneEmployee, SceneTool, Target } from "./scene";

/** How far outside a desk a drop still counts. */
export const DESK_REACH_PX = 3;

const STATE_WORDS: Record<SceneTool["state"], string | null> = {
  ready: null,
  needs_setup: "needs setup",
  needs_review: "needs review",
  disabled: "switched off",
  broken: "broken",
};

export interface Spot {
  /** The same for the same target in every layout. */
  key: string;
  target: Target;
  label: string;
  /** What answers to the pointer. */
  area: Rect;
  /** The part of the area that no other spot covers. */
  button: Rect;
}

/** In reading order. Where areas overlap, the later spot is on top. */
export function spotsOf({ racks, desks, vacancy, ceoDesk }: Layout): Spot[] {
  const waiting = desks.filter((desk) => desk.employee.waiting).length;
  return [
    ...racks
      .flatMap((rack) => rack.places)
      .flatMap(({ tool, rect }) => (tool ? [spot({ kind: "tool", tool: tool.id }, toolLabel(tool), rect)] : [])),
    ...desks.flatMap(deskSpots),
    spot({ kind: "vacancy" }, "Hire an agent", vacancy),
    spot({ kind: "ceo" }, describe("Your desk", [waiting > 0 && `${String(waiting)} waiting`]), ceoDesk),
  ];
}

export function spotAt(spots: readonly Spot[], point: Point): Spot | null {
  return spots.findLast(({ area }) => contains(area, point)) ?? null;
}

export function deskAt(layout: Layout, point: Point): Desk | null {
  return layout.desks.find(({ rect }) => contains(grow(rect, DESK_REACH_PX), point)) ?? null;
}

function deskSpots({ employee, rect, holdings, overflow }: Desk): Spot[] {
  const label = employeeLabel(employee, holdings.length + (overflow?.count ?? 0));
  return [
    { ...spot({ kind: "employee", employee: employee.id }, label, rect), button: shift(SEAT, rect) },
    ...holdings.map(({ tool, readOnly, rect: place }) =>
      spot(
        { kind: "held", employee: employee.id, tool: tool.id },
        describe(tool.name, [`held by ${employee.name}`, readOnly && "read-only", STATE_WORDS[tool.state]]),
        place,
      ),
    ),
  ];
}

function spot(target: Target, label: string, rect: Rect): Spot {
  return { key: JSON.stringify(target), target, label, area: rect, button: rect };
}

function toolLabel({ name, state, restricted }: SceneTool): string {
  return describe(name, [STATE_WORDS[state], restricted && "restricted"]);
}

function employeeLabel({ name, role, present, waiting }: SceneEmployee, tools: number): string {
  return describe(name, [
    role !== name && role,
    tools === 1 ? "1 tool" : `${String(tools)} tools`,
    !present && "not connected",
    waiting && "waiting for you",
  ]);
}

function describe(name: string, notes: (string | false | null)[]): string {
  return [name, ...notes].filter(Boolean).join(", ");
}
