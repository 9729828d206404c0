import { expect, test } from "vitest";
import type { JsonValue } from "../../../api/generated";
import { formOf, type Shape } from "./shape";

const TEXT: Shape = { kind: "text", long: false };
const JSON_FIELD: Shape = { kind: "json" };
const $defs = { Unit: { enum: ["km", "mi"], description: "Any unit." }, Loop: { $ref: "#/$defs/Loop" } };

test.for<[JsonValue, Shape]>([
  [{ type: "string" }, TEXT],
  [{ type: ["string", "null"] }, TEXT],
  [{ anyOf: [{ type: "string" }, { type: "null" }] }, TEXT],
  [{ type: "integer" }, { kind: "number", whole: true }],
  [{ type: "number" }, { kind: "number", whole: false }],
  [{ type: "boolean" }, { kind: "choice", options: [true, false] }],
  [{ enum: ["a", 1, null] }, { kind: "choice", options: ["a", 1] }],
  [{ oneOf: [{ const: "a" }, { enum: ["b"] }, { type: "null" }] }, { kind: "choice", options: ["a", "b"] }],
  [{ allOf: [{ $ref: "#/$defs/Unit" }] }, { kind: "choice", options: ["km", "mi"] }],
  [
    { type: "array", items: { type: "string" } },
    { kind: "list", item: TEXT },
  ],
  [{ type: "array" }, JSON_FIELD],
  [{ type: "object" }, JSON_FIELD],
  [{ type: ["string", "number"] }, JSON_FIELD],
  [{ anyOf: [{ const: "all" }, { type: "integer" }] }, JSON_FIELD],
  [{ $ref: "#/$defs/Loop" }, JSON_FIELD],
  [{ $ref: "other.json#/$defs/Unit" }, JSON_FIELD],
  [true, JSON_FIELD],
])("the control for %j", ([value, shape]) => {
  expect(formOf({ $defs, properties: { value } }).members[0]?.shape).toEqual(shape);
});

test("required members come first, and their own words win over those of a reference", () => {
  const properties = {
    unit: { $ref: "#/$defs/Unit", description: "Of the answer.", default: "km" },
    code: { type: "string", default: null },
  };
  expect(formOf({ $defs, properties, required: ["code"] }).members).toEqual([
    { name: "code", shape: { kind: "text", long: true }, required: true, description: "" },
    {
      name: "unit",
      shape: { kind: "choice", options: ["km", "mi"] },
      required: false,
      description: "Of the answer.",
      fallback: "km",
    },
  ]);
});

test("a wide schema that refers to itself makes a form of bounded size", () => {
  const properties = Object.fromEntries(Array.from({ length: 50 }, (_, nth) => [`p${nth}`, { $ref: "#" }]));
  const size = (shape: Shape): number =>
    shape.kind === "group" ? shape.members.reduce((sum, member) => sum + size(member.shape), 1) : 1;
  expect(size(formOf({ properties }))).toBeLessThan(1000);
});

test.for<[JsonValue]>([[null], ["text"], [[]], [{ properties: 3, required: "a" }]])("%j has no members", ([schema]) => {
  expect(formOf(schema).members).toEqual([]);
});
