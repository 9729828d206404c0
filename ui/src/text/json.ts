import type { JsonValue } from "../api/generated";

/** The members of an object, and none for any other value. */
export function members(value: JsonValue | undefined): Partial<Record<string, JsonValue>> {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? value : {};
}

export const pretty = (value: unknown): string => JSON.stringify(value, null, 2);
