import { expect, test } from "vitest";
import type { JsonValue } from "../../api/generated";
import { parametersOf } from "./parameters";

test("describes each argument", () => {
  const properties: JsonValue = {
    path: { type: "string", description: "What to list." },
    depth: { type: ["integer", "null"] },
    order: { anyOf: [{ enum: ["name", "size"] }, { const: 0 }, { type: "null" }] },
    extra: true,
  };
  expect(parametersOf({ properties, required: ["path"] })).toEqual([
    { name: "path", type: "string", required: true, description: "What to list." },
    { name: "depth", type: "integer", required: false, description: "" },
    { name: "order", type: '"name" or "size" or 0', required: false, description: "" },
    { name: "extra", type: "", required: false, description: "" },
  ]);
});

test.each([null, true, "text", { properties: 3 }])("finds none in %j", (schema) => {
  expect(parametersOf(schema)).toEqual([]);
});
