import { expect, test } from "vitest";

import { lookOf } from "./looks";

test("a hundred employees hired in turn all look different", () => {
  const ids = Array.from({ length: 100 }, (_, index) => String(index + 1).padStart(5, "0"));
  expect(new Set(ids.map((id) => JSON.stringify(lookOf(id)))).size).toBe(ids.length);
});
