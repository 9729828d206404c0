import { mapValues } from "./openapi";
import type { Content, Description, Operation, Parameter, PathItem, Schema } from "./openapi";

/** The parts of a Google discovery document that the harness reads. */
export interface Discovery extends Resource {
  rootUrl: string;
  servicePath: string;
  parameters: Record<string, Field>;
  schemas: Record<string, Field>;
}

interface Resource {
  methods?: Record<string, Method>;
  resources?: Record<string, Resource>;
}

interface Method {
  id: string;
  httpMethod: string;
  path: string;
  parameters?: Record<string, Field>;
  request?: Field;
  response?: Field;
  scopes?: string[];
  mediaUpload?: { accept: string[]; maxSize?: string; protocols: { simple: { path: string } } };
}

interface Field {
  $ref?: string;
  type?: string;
  format?: string;
  pattern?: string;
  enum?: string[];
  minimum?: string;
  maximum?: string;
  items?: Field;
  properties?: Record<string, Field>;
  additionalProperties?: Field;
  location?: string;
  required?: boolean;
  repeated?: boolean;
}

/** Google sends bytes as base64url, and 64-bit numbers as strings. */
const FORMATS: Record<string, Schema> = {
  byte: { pattern: "^[\\w-]*={0,2}$", example: "" },
  int64: { pattern: "^-?\\d+$", example: "1" },
  uint64: { pattern: "^\\d+$", example: "1" },
  uint32: { minimum: 0 },
  "date-time": { format: "date-time" },
  date: { format: "date" },
};

/** The same API in OpenAPI. The upload form of a method is the operation `<id>.upload`. */
export function fromDiscovery(discovery: Discovery): Description {
  const paths: Record<string, PathItem> = {};
  for (const method of methods(discovery)) {
    const add = (path: string, operation: Operation) =>
      Object.assign((paths[path.replaceAll("{+", "{")] ??= {}), { [method.httpMethod.toLowerCase()]: operation });
    const plain = operation(method, discovery.parameters);
    add(`/${discovery.servicePath}${method.path}`, plain);
    if (method.mediaUpload) add(method.mediaUpload.protocols.simple.path, upload(method, plain));
  }
  return {
    servers: [{ url: discovery.rootUrl }],
    paths,
    components: { schemas: mapValues(discovery.schemas, schema), securitySchemes: { oauth: { type: "oauth2" } } },
  };
}

function methods(resource: Resource): Method[] {
  return [...Object.values(resource.methods ?? {}), ...Object.values(resource.resources ?? {}).flatMap(methods)];
}

function operation(method: Method, shared: Record<string, Field>): Operation {
  const json = (field: Field): Content => ({ "application/json": { schema: schema(field) } });
  return {
    operationId: method.id,
    parameters: Object.entries({ ...shared, ...method.parameters }).map(([name, field]) => ({
      name,
      in: field.location ?? "query",
      required: field.required,
      schema: field.repeated ? { type: "array", items: schema(field) } : schema(field),
      "x-multi-segment": method.path.includes(`{+${name}}`),
    })),
    requestBody: method.request && { required: true, content: json(method.request) },
    responses: { 200: { content: method.response && json(method.response) } },
    security: method.scopes?.map((scope) => ({ oauth: [scope] })),
  };
}

/** A multipart upload: the method's own request, and then the media. */
function upload({ id, request = {}, mediaUpload }: Method, plain: Operation): Operation {
  const part = (types: string[], body: Schema): Schema => {
    const pattern = `^(${types.join("|").replaceAll("*", ".+")})$`;
    return { type: "object", properties: { type: { type: "string", pattern }, body } };
  };
  const media = part(mediaUpload?.accept ?? [], { maxLength: Number(mediaUpload?.maxSize ?? Infinity) });
  const parts = { type: "array", prefixItems: [part(["application/json"], schema(request)), media] };
  const uploadType: Parameter = { name: "uploadType", in: "query", required: true, schema: { enum: ["multipart"] } };
  return {
    ...plain,
    operationId: `${id}.upload`,
    parameters: [...(plain.parameters ?? []), uploadType],
    requestBody: {
      required: true,
      content: { "multipart/related": { schema: { ...parts, minItems: 2, maxItems: 2 } } },
    },
  };
}

function schema(field: Field): Schema {
  if (field.$ref) return { $ref: `#/components/schemas/${field.$ref}` };
  const keywords = {
    type: field.type === "any" ? undefined : field.type,
    pattern: field.pattern,
    enum: field.enum,
    minimum: field.minimum && Number(field.minimum),
    maximum: field.maximum && Number(field.maximum),
    items: field.items && schema(field.items),
    properties: field.properties && mapValues(field.properties, schema),
    additionalProperties: field.additionalProperties && schema(field.additionalProperties),
  };
  const given = Object.entries(keywords).filter(([, value]) => value !== undefined);
  return { ...FORMATS[field.format ?? ""], ...Object.fromEntries(given) };
}
