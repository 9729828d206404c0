import { Ajv2020, type ValidateFunction } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { isObject, mapValues, resolve, type Description, type Schema } from "./openapi";

const SUBSCHEMAS = [
  "allOf",
  "anyOf",
  "oneOf",
  "not",
  "items",
  "prefixItems",
  "additionalProperties",
  "if",
  "then",
  "else",
];
/** They assert nothing, and Ajv would take an `id` inside them for a schema's own. */
const NOTES = ["example", "examples", "default", "discriminator", "id"];

/** Checks values against the schemas of one description, which it compiles only as they are needed. */
export class Schemas {
  readonly #ajv: Ajv2020;
  readonly #compiled = new Map<Schema, ValidateFunction>();
  readonly #ids = new Map<string, string>();

  /** In an address or a form, `"5"` stands for 5. */
  constructor(
    private readonly description: Description,
    values: "json" | "text",
  ) {
    this.#ajv = new Ajv2020({
      allErrors: true,
      coerceTypes: values === "text",
      logger: false,
      strict: false,
      unicodeRegExp: false,
      validateSchema: false,
    });
    addFormats(this.#ajv);
  }

  faults(schema: Schema, value: unknown, name: string): string[] {
    const validate = this.#compiled.get(schema) ?? this.#ajv.compile(this.#standard(schema));
    this.#compiled.set(schema, validate);
    if (validate(structuredClone(value))) return [];
    return (validate.errors ?? []).map((error) => `${name}${error.instancePath} ${error.message ?? error.keyword}`);
  }

  /** The fields that no schema names. Vendors seldom forbid them, yet a misspelt one is silently ignored. */
  strays(schemas: Schema[], value: unknown, name: string): string[] {
    const forms = schemas.flatMap((schema) => this.forms(schema));
    if (Array.isArray(value)) {
      const ofItem = (index: number) => forms.flatMap<Schema>((form) => form.prefixItems?.[index] ?? form.items ?? []);
      return value.flatMap((item, index) => this.strays(ofItem(index), item, `${name}/${index}`));
    }
    if (!isObject(value)) return [];
    const isOpen = forms.every((form) => !form.properties) || forms.some((form) => form.additionalProperties);
    const ofOthers = forms.map((form) => form.additionalProperties).filter((other) => typeof other === "object");
    return Object.entries(value).flatMap(([key, field]) => {
      const named = forms.flatMap<Schema>((form) => form.properties?.[key] ?? []);
      if (named.length === 0 && !isOpen) return [`${name}/${key} is not a known field`];
      return this.strays(named.length > 0 ? named : ofOthers, field, `${name}/${key}`);
    });
  }

  /** A schema, and all those that it is made of. */
  forms(schema: Schema): Schema[] {
    if (schema.$ref) return this.forms(resolve<Schema>(this.description, schema));
    const parts = [schema.allOf, schema.anyOf, schema.oneOf].flatMap((list) => list ?? []);
    return [schema, ...parts.flatMap((part) => this.forms(part))];
  }

  /** The same schema in JSON Schema 2020-12, from which OpenAPI 3.0 differs. */
  #standard({ nullable, $ref, properties, ...rest }: Schema): Schema {
    const schema: Schema = Object.fromEntries(Object.entries(rest).filter(([keyword]) => !NOTES.includes(keyword)));
    const convert = (node: unknown): unknown =>
      Array.isArray(node) ? node.map(convert) : isObject(node) ? this.#standard(node) : node;
    for (const keyword of SUBSCHEMAS) schema[keyword] &&= convert(schema[keyword]);
    for (const [exclusive, bound] of Object.entries({ exclusiveMinimum: "minimum", exclusiveMaximum: "maximum" })) {
      if (typeof schema[exclusive] === "boolean") schema[exclusive] = schema[exclusive] ? schema[bound] : undefined;
    }
    // Ajv will not compile an empty `enum`, which Discord has.
    if (Array.isArray(schema.enum) && schema.enum.length === 0) return { not: {} };
    if (properties) schema.properties = mapValues(properties, (property) => convert(property) as Schema);
    if ($ref) schema.$ref = this.#register($ref);
    return nullable ? { if: { type: "null" }, else: schema } : schema;
  }

  #register($ref: string): string {
    let id = this.#ids.get($ref);
    if (id === undefined) {
      id = `schema-${this.#ids.size}`;
      this.#ids.set($ref, id);
      this.#ajv.addSchema(this.#standard(resolve<Schema>(this.description, { $ref })), id);
    }
    return id;
  }
}
