import { describe, expect, test } from "vitest";

import { employee, tool, VIEW } from "./fixtures";
import { middle, shift, type Point } from "./geometry";
import type { Scene, Target } from "./scene";
import { spotAt } from "./spots";
import { World } from "./world";

const SCENE: Scene = {
  tools: [tool("notes"), tool("mail", { state: "needs_setup", restricted: true })],
  employees: [
    employee("ada", [], { role: "Engineer", waiting: true, tools: [{ id: "mail", readOnly: true }] }),
    employee("bo", [], { present: false }),
  ],
};
const NOTES: Target = { kind: "tool", tool: "notes" };
const ADAS_MAIL: Target = { kind: "held", employee: "ada", tool: "mail" };
const ADA: Target = { kind: "employee", employee: "ada" };
const BO: Target = { kind: "employee", employee: "bo" };

function office() {
  const world = new World();
  world.show(SCENE, VIEW, 0);
  const at = (target: Target): Point => {
    const spot = world.spots.find(({ key }) => key === JSON.stringify(target));
    if (!spot) throw new Error(`There is no spot for ${JSON.stringify(target)}.`);
    return middle(spot.button);
  };
  const release = () => {
    const calls: unknown[] = [];
    world.release({
      grant: (...args) => calls.push(["grant", ...args]),
      revoke: (...args) => calls.push(["revoke", ...args]),
    });
    return calls;
  };
  return { world, at, release };
}

describe("dragging", () => {
  test.each<[string, Target, Target, unknown[]]>([
    ["from a shelf to an employee grants", NOTES, ADA, [["grant", "ada", "notes", false]]],
    ["to an empty chair grants", NOTES, BO, [["grant", "bo", "notes", false]]],
    ["onto a tool on a desk grants to its holder", NOTES, ADAS_MAIL, [["grant", "ada", "notes", false]]],
    ["from a desk to the equipment room revokes", ADAS_MAIL, NOTES, [["revoke", "ada", "mail"]]],
    ["from one desk to another does nothing", ADAS_MAIL, BO, []],
    ["to the vacant desk does nothing", NOTES, { kind: "vacancy" }, []],
    ["to the CEO does nothing", NOTES, { kind: "ceo" }, []],
    ["from one shelf to another does nothing", NOTES, { kind: "tool", tool: "mail" }, []],
    ["an employee does nothing", ADA, NOTES, []],
  ])("%s", (_, from, to, expected) => {
    const { world, at, release } = office();
    world.grab(at(from));
    world.carry(at(to), false);
    expect(release()).toEqual(expected);
    expect(world.drag).toBeNull();
  });

  test("with Shift grants read-only", () => {
    const { world, at, release } = office();
    world.grab(at(NOTES));
    world.carry(at(BO), true);
    expect(release()).toEqual([["grant", "bo", "notes", true]]);
  });

  test("starts only once the pointer has really moved, and then lasts", () => {
    const { world, at } = office();
    world.grab(at(NOTES));
    const lifted = [1, 8, 0].map((x) => {
      world.carry(shift(at(NOTES), { x, y: 0 }), false);
      return world.drag !== null;
    });
    expect(lifted).toEqual([false, true, true]);
  });

  test.each<[string, "cancel" | "leave" | Scene, number]>([
    ["goes on through a new scene", { ...SCENE }, 1],
    ["ends when cancelled", "cancel", 0],
    ["lands nowhere outside the view", "leave", 0],
    ["ends when the tool is removed", { ...SCENE, tools: [tool("mail")] }, 0],
  ])("%s", (_, interruption, grants) => {
    const { world, at, release } = office();
    world.grab(at(NOTES));
    world.carry(at(BO), false);
    if (interruption === "cancel") world.cancel();
    else if (interruption === "leave") world.carry(null, false);
    else world.show(interruption, VIEW, 0);
    expect(release()).toHaveLength(grants);
  });
});

describe("pointing", () => {
  test("a name tag is its employee, and bare floor is nothing", () => {
    const { world, at } = office();
    expect(spotAt(world.spots, shift(at(ADA), { x: 27, y: 18 }))?.target).toEqual(ADA);
    expect(spotAt(world.spots, shift(at(ADA), { x: 0, y: 32 }))).toBeNull();
  });

  test("labels say in words what the marks show", () => {
    expect(office().world.spots.map((spot) => spot.label)).toEqual([
      "notes",
      "mail, needs setup, restricted",
      "ada, Engineer, 1 tool, waiting for you",
      "mail, held by ada, read-only, needs setup",
      "bo, 0 tools, not connected",
      "Hire an agent",
      "Your desk, 1 waiting",
    ]);
  });

  test("moving within one spot changes nothing", () => {
    const { world, at } = office();
    const changed = [at(ADA), shift(at(ADA), { x: 1, y: 1 }), at(BO)].map((point) =>
      world.pointAt(spotAt(world.spots, point)),
    );
    expect(changed).toEqual([true, false, true]);
  });
});
