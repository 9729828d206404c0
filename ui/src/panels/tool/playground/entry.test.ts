import { expect, test } from "vitest";
import { argumentsOf, sketchOf, type Entry } from "./entry";
import { formOf } from "./shape";

const FORM = formOf({
  properties: {
    to: { type: "string" },
    unit: { enum: ["km", "mi"], default: "km" },
    note: { type: "string", default: "none" },
    count: { type: "integer" },
    urgent: { type: "boolean" },
    sizes: { type: "array", items: { type: "number" } },
    place: { properties: { city: { type: "string" }, zip: { type: "string" } }, required: ["city"] },
    extra: {},
  },
  required: ["to", "unit"],
});
const LEAST = { to: "Sam", unit: "km" };

const group = (entries: Record<string, Entry>): Entry => new Map(Object.entries(entries));
const made = (entries: Record<string, Entry>) => argumentsOf(FORM, group({ to: "Sam", ...entries }));

test("what is optional and empty is left out, and a required default is filled in", () => {
  expect(made({ note: "", count: " ", urgent: "", sizes: [""], place: group({ zip: "" }) })).toEqual(LEAST);
});

test("each entry gets its type, and nought, false, null and a space are values", () => {
  const typed = { note: " ", count: "0", urgent: "false", sizes: ["1.5", "", "-2"], extra: "null" };
  expect(made({ ...typed, unit: '"mi"', place: group({ city: "007" }) })).toEqual({
    ...{ to: "Sam", unit: "mi", note: " ", count: 0, urgent: false },
    ...{ sizes: [1.5, -2], place: { city: "007" }, extra: null },
  });
});

test("an entry that no longer fits its shape counts as empty", () => {
  expect(made({ unit: '"ft"', note: ["a"], sizes: "3", place: "here", gone: "1" })).toEqual(LEAST);
});

test.for<[Record<string, Entry>, string]>([
  [{ to: "" }, "to is required."],
  [{ place: group({ zip: "1" }) }, "place.city is required."],
  [{ count: "1.5" }, "count must be a whole number."],
  [{ count: "9007199254740993" }, "count is too long for the form."],
  [{ sizes: ["1", "Infinity"] }, "sizes 2 must be a number."],
  [{ extra: "{oops" }, "extra must be JSON"],
])("an unfit field is named (%#)", ([entries, message]) => {
  expect(() => made(entries)).toThrow(message);
});

test("a sketch keeps what is fit", () => {
  expect(sketchOf(FORM, group({ count: "many", note: "hi" }))).toEqual({ unit: "km", note: "hi" });
});
