// What kind of control each part of a JSON Schema needs. A tool's schema is foreign input, so any shape is taken.

import type { JsonValue } from "../../../api/generated";
import { members } from "../../../text/json";

/** Past these a part is typed as JSON, so that no schema, however it refers to itself, makes an endless form. */
const MAX_DEPTH = 4;
const MAX_PARTS = 400;
const MAX_HOPS = 8;

const LONG_NAME = /(^|_)(code|command|script|content|body|text|sql|prompt|message|html|markdown|patch)$/i;

export type Shape =
  | { kind: "text"; long: boolean }
  | { kind: "number"; whole: boolean }
  | { kind: "choice"; options: JsonValue[] }
  | { kind: "list"; item: Shape }
  | Group
  | { kind: "json" };

export interface Group {
  kind: "group";
  members: Member[];
}

export interface Member {
  name: string;
  shape: Shape;
  required: boolean;
  description: string;
  /** The schema's default. */
  fallback: JsonValue | undefined;
}

type Keywords = ReturnType<typeof members>;

/** An action's arguments, the required ones first. */
export function formOf(root: JsonValue): Group {
  let parts = 0;

  function groupOf({ properties, required }: Keywords, depth: number): Group {
    const all = Object.entries(members(properties)).map(([name, property]): Member => {
      const schema = unwrapped(property, root);
      return {
        name,
        shape: shapeOf(schema, name, depth + 1),
        required: Array.isArray(required) && required.includes(name),
        description: typeof schema.description === "string" ? schema.description : "",
        fallback: schema.default ?? undefined,
      };
    });
    return { kind: "group", members: all.sort((a, b) => Number(b.required) - Number(a.required)) };
  }

  function shapeOf(schema: Keywords, name: string, depth: number): Shape {
    if (++parts > MAX_PARTS || depth > MAX_DEPTH) return { kind: "json" };
    const options = optionsOf(schema);
    if (options) return { kind: "choice", options };
    const types = [schema.type ?? (schema.properties ? "object" : [])].flat().filter((type) => type !== "null");
    switch (types.length === 1 && types[0]) {
      case "string":
        return { kind: "text", long: LONG_NAME.test(name) };
      case "integer":
      case "number":
        return { kind: "number", whole: types[0] === "integer" };
      case "boolean":
        return { kind: "choice", options: [true, false] };
      case "array": {
        const item = shapeOf(unwrapped(schema.items, root), "", depth + 1);
        return item.kind === "json" ? item : { kind: "list", item };
      }
      case "object": {
        const group = groupOf(schema, depth);
        return group.members.length > 0 ? group : { kind: "json" };
      }
      default:
        return { kind: "json" };
    }
  }

  return groupOf(unwrapped(root, root), 0);
}

/** Sees through a local `$ref`, and through the wrappers that schemars and pydantic put round an optional value. */
function unwrapped(schema: JsonValue | undefined, root: JsonValue): Keywords {
  let keywords = members(schema);
  for (let hop = 0; hop < MAX_HOPS; hop++) {
    const { $ref, allOf, anyOf, oneOf, ...own } = keywords;
    const variants = [allOf ?? anyOf ?? oneOf ?? []].flat().filter((variant) => members(variant).type !== "null");
    if (typeof $ref === "string") keywords = { ...members(pointed(root, $ref)), ...own };
    else if (variants.length === 1) keywords = { ...members(variants[0]), ...own };
    else break;
  }
  return keywords;
}

function pointed(root: JsonValue, reference: string): JsonValue | undefined {
  const [document, ...steps] = reference.split("/");
  if (document !== "#") return undefined;
  const unescaped = (step: string) => step.replaceAll("~1", "/").replaceAll("~0", "~");
  return steps.reduce<JsonValue | undefined>((place, step) => members(place)[unescaped(step)], root);
}

function optionsOf(schema: Keywords): JsonValue[] | undefined {
  const variants = schema.oneOf ?? schema.anyOf;
  const lists = (Array.isArray(variants) ? variants.map(members) : [schema]).map((variant) => {
    if (variant.type === "null") return [];
    return variant.const === undefined ? variant.enum : [variant.const];
  });
  if (!lists.every((list) => Array.isArray(list))) return undefined;
  const options = lists.flat().filter((option) => option !== null);
  return options.length > 0 ? options : undefined;
}
