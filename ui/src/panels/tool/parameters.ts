import type { JsonValue } from "../../api/generated";
import { members } from "../../text/json";

export interface Parameter {
  name: string;
  type: string;
  required: boolean;
  description: string;
}

/** The top level of a JSON Schema, in words. A tool's schema is foreign input, so any shape is taken. */
export function parametersOf(schema: JsonValue): Parameter[] {
  const { properties, required } = members(schema);
  return Object.entries(members(properties)).map(([name, property]) => {
    const { description } = members(property);
    return {
      name,
      type: typeOf(property),
      required: Array.isArray(required) && required.includes(name),
      description: typeof description === "string" ? description : "",
    };
  });
}

function typeOf(schema: JsonValue | undefined): string {
  const { type, enum: listed, const: only, oneOf, anyOf } = members(schema);
  const either = (names: string[]) => names.filter((name) => name && name !== "null").join(" or ");
  const variants = oneOf ?? anyOf;
  if (only !== undefined) return JSON.stringify(only);
  if (Array.isArray(listed)) return either(listed.map((value) => JSON.stringify(value)));
  if (Array.isArray(variants)) return either(variants.map(typeOf));
  return either([type].flat().filter((name) => typeof name === "string"));
}
