import { expect, test } from "vitest";
import { placeInQueue } from "./queue";

const early = { id: "early", created_at: "2026-03-02T09:00:00Z" };
const middle = { id: "middle", created_at: "2026-03-02T09:00:00.5Z" };
const late = { id: "late", created_at: "2026-03-02T09:01:00Z" };

test("the oldest request comes first", () => {
  expect(placeInQueue([late, early, middle])).toEqual({ shown: early, position: 1, total: 3, next: middle });
});

test("an arrival never replaces the request being read, even one that sorts before it", () => {
  expect(placeInQueue([late, middle, early], "middle")).toEqual({
    shown: middle,
    position: 2,
    total: 3,
    previous: early,
    next: late,
  });
});

test("once the request being read closes, the oldest follows", () => {
  expect(placeInQueue([late, early], "middle")?.shown).toBe(early);
});

test("an empty queue has no place", () => {
  expect(placeInQueue([], "middle")).toBeUndefined();
});
