import { expect, test } from "vitest";

import { Activity, LINGER_MS } from "./activity";
import { employee } from "./fixtures";

const using = (tool: string | null) => [employee("ada", [], { using: tool })];

test("a brief call stays on show for a moment, however many scenes follow", () => {
  const activity = new Activity();
  activity.observe(using("notes"), 0);
  activity.observe(using(null), 5);
  activity.observe(using(null), 900);
  expect(activity.nextEndMs(900)).toBe(5 + LINGER_MS);
  expect(activity.toolOf("ada", 4 + LINGER_MS)).toBe("notes");
  expect(activity.toolOf("ada", 5 + LINGER_MS)).toBeNull();
  expect(activity.nextEndMs(5 + LINGER_MS)).toBeNull();
});

test("a long call stays on show until it ends", () => {
  const activity = new Activity();
  activity.observe(using("notes"), 0);
  expect([activity.toolOf("ada", 60_000), activity.nextEndMs(60_000)]).toEqual(["notes", Infinity]);
});

test("a burst of calls shows the latest, and builds no backlog", () => {
  const activity = new Activity();
  ["notes", null, "mail", null].forEach((tool, nowMs) => {
    activity.observe(using(tool), nowMs);
  });
  expect([activity.toolOf("ada", 4), activity.nextEndMs(4)]).toEqual(["mail", 3 + LINGER_MS]);
});
