/** The parts of OpenAPI 3.0 and 3.1 that the harness reads. */
export interface Description {
  servers?: { url: string }[];
  security?: Requirement[];
  paths: Record<string, PathItem>;
  components?: { schemas?: Record<string, Schema>; securitySchemes?: Record<string, SecurityScheme> };
}

export const METHODS = ["get", "head", "post", "put", "patch", "delete"] as const;

export type PathItem = { parameters?: OrRef<Parameter>[] } & Partial<Record<(typeof METHODS)[number], Operation>>;

export interface Operation {
  operationId?: string;
  parameters?: OrRef<Parameter>[];
  requestBody?: OrRef<{ required?: boolean; content: Content }>;
  responses: Record<string, OrRef<{ content?: Content }>>;
  security?: Requirement[];
}

export interface Parameter {
  name: string;
  in: string;
  required?: boolean;
  explode?: boolean;
  schema?: Schema;
  /** GitHub's mark for a path parameter that may hold slashes. */
  "x-multi-segment"?: boolean;
}

export type Content = Record<string, Media>;

export interface Media {
  schema?: Schema;
  example?: unknown;
  examples?: Record<string, OrRef<{ value?: unknown }>>;
}

export interface Schema {
  [keyword: string]: unknown;
  $ref?: string;
  type?: string | string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  prefixItems?: Schema[];
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
}

/** The schemes that a request must satisfy together, each with its scopes. */
export type Requirement = Record<string, string[]>;

export type SecurityScheme =
  | { type: "http"; scheme: string }
  | { type: "apiKey"; in: string; name: string }
  | { type: "oauth2" | "openIdConnect" };

export type OrRef<Value> = Value | { $ref: string };

/** What `node` stands for, through any chain of references inside the description. */
export function resolve<Value extends object>(description: Description, node: OrRef<Value>): Value {
  if (!("$ref" in node)) return node;
  const names = decodeURIComponent(node.$ref).split("/").slice(1);
  const target = names.reduce<unknown>(
    (parent, name) => (isObject(parent) ? parent[name.replaceAll("~1", "/").replaceAll("~0", "~")] : undefined),
    description,
  );
  if (!isObject(target)) throw new Error(`The description has no ${node.$ref}.`);
  return resolve(description, target as OrRef<Value>);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

export function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}
