import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { coalesce } from "./coalesce";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("a burst runs once at its start and once after its end", async () => {
  let state = 0;
  const seen: number[] = [];
  const trigger = coalesce(() => Promise.resolve(void seen.push(state)));
  for (state = 1; state < 50; state++) trigger();
  await vi.runAllTimersAsync();
  expect(seen).toEqual([1, 50]);
});

test("a slow run is never overlapped", async () => {
  const steps: string[] = [];
  const trigger = coalesce(async () => {
    steps.push("start");
    await new Promise((resolve) => setTimeout(resolve, 5000));
    steps.push("end");
  });
  trigger();
  await vi.advanceTimersByTimeAsync(1000);
  trigger();
  await vi.runAllTimersAsync();
  expect(steps).toEqual(["start", "end", "start", "end"]);
});
