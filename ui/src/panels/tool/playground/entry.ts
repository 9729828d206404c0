// What is typed into a form, and the arguments that it makes. The call path judges those against the whole schema.

import type { JsonValue } from "../../../api/generated";
import type { Group, Shape } from "./shape";

/** A control's text (for a choice, its option as JSON), a list's items, or a group's entries by name. */
export type Entry = string | Entry[] | Map<string, Entry>;

// An edit of the tool can change a shape under its entry, which then counts as empty.
export const textOf = (entry: Entry | undefined): string => (typeof entry === "string" ? entry : "");
export const itemsOf = (entry: Entry | undefined): Entry[] => (Array.isArray(entry) ? entry : []);
export const entriesOf = (entry: Entry | undefined) => (entry instanceof Map ? entry : new Map<string, Entry>());

/** Leaves out what is optional and empty. Throws an error that names the first field that is unfit. */
export function argumentsOf(form: Group, entry: Entry | undefined): JsonValue {
  return groupValue(form, entry, "");
}

/** The same without what is still missing or unfit, as a start for writing the JSON by hand. */
export function sketchOf(form: Group, entry: Entry | undefined): JsonValue {
  const fit = form.members.flatMap((member) => {
    try {
      return Object.entries(groupValue({ ...form, members: [member] }, entry, ""));
    } catch {
      return [];
    }
  });
  return Object.fromEntries(fit);
}

function groupValue({ members }: Group, entry: Entry | undefined, prefix: string): Record<string, JsonValue> {
  const values = members.flatMap(({ name, shape, required, fallback }): [string, JsonValue][] => {
    const typed = entriesOf(entry).get(name);
    if (isBlank(shape, typed) && !required) return [];
    if (isBlank(shape, typed) && fallback !== undefined) return [[name, fallback]];
    return [[name, valueOf(shape, typed, prefix + name)]];
  });
  return Object.fromEntries(values);
}

function isBlank(shape: Shape, entry: Entry | undefined): boolean {
  switch (shape.kind) {
    case "group":
      return shape.members.every((member) => isBlank(member.shape, entriesOf(entry).get(member.name)));
    case "list":
      return itemsOf(entry).every((item) => isBlank(shape.item, item));
    case "text":
      return textOf(entry) === "";
    case "choice":
      return !shape.options.some((option) => JSON.stringify(option) === entry);
    default:
      return textOf(entry).trim() === "";
  }
}

function valueOf(shape: Shape, entry: Entry | undefined, path: string): JsonValue {
  if (shape.kind === "group") return groupValue(shape, entry, `${path}.`);
  if (shape.kind === "list") {
    return itemsOf(entry).flatMap((item, index) =>
      isBlank(shape.item, item) ? [] : [valueOf(shape.item, item, `${path} ${index + 1}`)],
    );
  }
  if (isBlank(shape, entry)) throw new Error(`${path} is required.`);
  const text = textOf(entry);
  if (shape.kind === "text") return text;
  return shape.kind === "number" ? numberOf(text, shape.whole, path) : jsonOf(text, path);
}

function numberOf(text: string, whole: boolean, path: string): number {
  const number = Number(text);
  if (!Number.isFinite(number) || (whole && !Number.isInteger(number))) {
    throw new Error(`${path} must be a ${whole ? "whole number" : "number"}.`);
  }
  // It would be rounded, and a rounded id names something else.
  if (whole && !Number.isSafeInteger(number)) throw new Error(`${path} is too long for the form. Write it as JSON.`);
  return number;
}

function jsonOf(text: string, path: string): JsonValue {
  try {
    return JSON.parse(text) as JsonValue;
  } catch (cause) {
    throw new Error(`${path} must be JSON, such as "text", 3, [1, 2] or {"name": "value"}.`, { cause });
  }
}
