// What can be pointed at: one list that hit-testing, the hover label, the buttons and the arrow keys all share.

import { count } from "../text/count";
import { bodyAt } from "./body";
import { SEAT, type Desk } from "./desks";
import { bottom, contains, grow, middle, right, shift, type Direction, type Point, type Rect } from "./geometry";
import type { Layout } from "./layout";
import { RACK_HEAD_PX, type Rack } from "./racks";
import type { Mind, Scene, SceneTool, Target } from "./scene";

/** How far outside a desk a drop still counts. */
export const DESK_REACH_PX = 3;
/** How much worse it is for a neighbour to lie to one side than to lie further on. */
const SIDEWAYS_COST = 4;

const STATE_WORDS: Record<SceneTool["state"], string | null> = {
  ready: null,
  needs_setup: "needs setup",
  needs_review: "needs review",
  disabled: "switched off",
  broken: "broken",
};

const MIND_WORDS: Record<Mind, string> = { thinking: "at a task", held: "task on hold", planning: "in plan mode" };

export interface Spot {
  /** The same for the same target in every layout. */
  key: string;
  target: Target;
  name: string;
  /** The name, and in words whatever the marks show. */
  label: string;
  canCarry: boolean;
  /** What answers to the pointer. */
  area: Rect;
  /** The part of the area that stands for it in the DOM. */
  button: Rect;
}

/** In reading order. Where areas overlap, the later spot is on top. */
export function spotsOf(scene: Scene, { racks, desks, queue, vacancy, ceoDesk }: Layout): Spot[] {
  const waiting = scene.requests?.length ?? 0;
  const queued = new Set(queue.map(({ employee }) => employee.id));
  return [
    ...racks.flatMap((rack) => rackSpots(rack, scene)),
    ...desks.flatMap((desk) => deskSpots(desk, queued.has(desk.employee.id), scene.paused)),
    spot({ kind: "vacancy" }, vacancy, "Hire an agent"),
    ...queue.map(({ employee, at }, index) =>
      spot({ kind: "queued", employee: employee.id }, bodyAt(at), employee.name, [`number ${index + 1} in the queue`]),
    ),
    spot({ kind: "ceo" }, ceoDesk, "Your desk", [waiting > 0 && `${waiting} waiting`]),
  ];
}

export function spotAt(spots: readonly Spot[], point: Point): Spot | null {
  return spots.findLast(({ area }) => contains(area, point)) ?? null;
}

/** Whose desk a drop at this point is meant for. Someone in the queue counts as their desk. */
export function deskAt({ desks, queue }: Layout, point: Point): Desk | null {
  const queued = queue.findLast(({ at }) => contains(bodyAt(at), point))?.employee;
  return (
    desks.find(({ rect, employee }) => (queued ? employee === queued : contains(grow(rect, DESK_REACH_PX), point))) ??
    null
  );
}

/** Where an arrow key leads: to the nearest spot that way, and straight on if possible. */
export function spotBeside(spots: readonly Spot[], from: Spot, direction: Direction): Spot | null {
  const isAcross = direction === "left" || direction === "right";
  const sign = direction === "left" || direction === "up" ? -1 : 1;
  const [a, origin] = [from.button, middle(from.button)];
  const costOf = ({ button: b }: Spot) => {
    const [dx, dy] = [middle(b).x - origin.x, middle(b).y - origin.y];
    const [gapX, gapY] = [Math.max(b.x - right(a), a.x - right(b)), Math.max(b.y - bottom(a), a.y - bottom(b))];
    const [ahead, drift, gapAhead, gapAside] = isAcross ? [dx, dy, gapX, gapY] : [dy, dx, gapY, gapX];
    // Something in the same row is not below, even if its middle is a little lower.
    if (sign * ahead <= 0 || gapAhead < Math.min(0, gapAside)) return Infinity;
    return gapAhead + SIDEWAYS_COST * Math.max(0, gapAside + 1) + Math.abs(drift) / SIDEWAYS_COST;
  };
  let [best, least] = [null as Spot | null, Infinity];
  for (const other of spots) {
    const cost = costOf(other);
    if (cost < least) [best, least] = [other, cost];
  }
  return best;
}

function rackSpots({ category, label, part, rect, places, cases }: Rack, scene: Scene): Spot[] {
  if (category === null) {
    return cases.map(({ kit, rect: place }) =>
      spot({ kind: "kit", name: kit.name }, place, `${kit.name} kit`, [count(kit.tools.length, "tool")]),
    );
  }
  const stocked = scene.tools.filter((tool) => tool.category === category).length;
  const sign = spot({ kind: "rack", category }, { ...rect, h: RACK_HEAD_PX }, `${label} rack`, [
    count(stocked, "tool"),
  ]);
  return [
    { ...sign, key: `${sign.key}${part}`, canCarry: stocked > 0 },
    ...places.flatMap(({ tool, rect: place }) =>
      tool
        ? spot({ kind: "tool", tool: tool.id }, place, tool.name, [
            STATE_WORDS[tool.state],
            tool.restricted && "restricted",
          ])
        : [],
    ),
  ];
}

function deskSpots({ employee, rect, holdings, overflow }: Desk, isQueued: boolean, allPaused: boolean): Spot[] {
  const { id, name, role } = employee;
  const notes = [
    role !== name && role,
    count(holdings.length + (overflow?.count ?? 0), "tool"),
    !employee.present && "not connected",
    (employee.paused || allPaused) && "paused",
    isQueued ? "waiting for you" : employee.mind && MIND_WORDS[employee.mind],
  ];
  return [
    { ...spot({ kind: "employee", employee: id }, rect, name, notes), button: shift(SEAT, rect) },
    ...holdings.map(({ tool, readOnly, rect: place }) =>
      spot({ kind: "held", employee: id, tool: tool.id }, place, tool.name, [
        `held by ${name}`,
        readOnly && "read-only",
        STATE_WORDS[tool.state],
      ]),
    ),
  ];
}

function spot(target: Target, rect: Rect, name: string, notes: (string | false | null)[] = []): Spot {
  return {
    key: JSON.stringify(target),
    target,
    name,
    label: [name, ...notes].filter(Boolean).join(", "),
    canCarry: ["tool", "rack", "kit", "held"].includes(target.kind),
    area: rect,
    button: rect,
  };
}
