import { sample } from "openapi-sampler";
import { essence, isForm, isJson } from "./body";
import { isObject, METHODS, resolve } from "./openapi";
import type { Content, Description, Media, Operation, Parameter, SecurityScheme } from "./openapi";
import { Schemas } from "./schemas";

export interface Request {
  method: string;
  /** Still percent-encoded, and without the path of the description's server. */
  path: string;
  query: URLSearchParams;
  headers: Record<string, string | undefined>;
  body: unknown;
}

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  body?: unknown;
}

export interface Route {
  /** The `operationId`, or failing that `GET /the/{path}`. */
  id: string;
  method: string;
  template: string;
  parameters: Parameter[];
  operation: Operation;
}

/** What a vendor's description allows. Each check gives its faults as sentences. */
export class Contract {
  readonly #routes: Route[];
  readonly #json: Schemas;
  readonly #text: Schemas;

  constructor(readonly description: Description) {
    this.#json = new Schemas(description, "json");
    this.#text = new Schemas(description, "text");
    const routes = Object.entries(description.paths).flatMap(([template, item]) =>
      METHODS.flatMap((name) => {
        const [method, operation] = [name.toUpperCase(), item[name]];
        if (!operation) return [];
        const declared = [...(item.parameters ?? []), ...(operation.parameters ?? [])];
        const all = declared.map((parameter) => resolve(description, parameter));
        const parameters = [...new Map(all.map((one) => [`${one.in} ${one.name}`, one])).values()];
        return { id: operation.operationId ?? `${method} ${template}`, method, template, parameters, operation };
      }),
    );
    // `/issues/comments` must win over `/issues/{number}`.
    const fixedLength = ({ template }: Route) => template.replace(/{.*?}/g, "").length;
    this.#routes = routes.sort((a, b) => fixedLength(b) - fixedLength(a));
  }

  /** The vendor's real address. Nothing is ever sent to it. */
  get address(): string {
    return this.description.servers?.[0]?.url.replace(/\/$/, "") ?? "";
  }

  route(id: string): Route {
    const route = this.#routes.find((known) => known.id === id);
    if (!route) throw new Error(`The description has no operation ${id}.`);
    return route;
  }

  routeOf({ method, path }: Request): Route | undefined {
    return this.#routes.find((route) => route.method === method && pathValues(route, path));
  }

  /** `scopes` are those of the request's OAuth token. */
  requestFaults(route: Route, request: Request, scopes: string[]): string[] {
    return [
      ...this.#parameterFaults(route, request),
      ...this.#bodyFaults(route, request),
      ...this.#credentialFaults(route, request, scopes),
    ];
  }

  replyFaults(route: Route, { status, body }: Reply): string[] {
    const content = this.#responseContent(route, status);
    // Descriptions list few of the errors that a service gives.
    if (!content) return status < 400 ? [`the status ${status} is not described`] : [];
    const schema = jsonMedia(content)?.schema;
    if (!schema) return [];
    // Many a vendor's example breaks its own schema, and a reply that starts from one is not to blame for that.
    const faults = (value: unknown) => this.#json.faults(schema, value, "reply");
    const anyItem = (fault: string) => fault.replace(/\/\d+\b/g, "/0");
    const example = this.#givenExample(jsonMedia(content));
    const inherited = new Set(example === undefined ? [] : faults(example).map(anyItem));
    return faults(body).filter((fault) => !inherited.has(anyItem(fault)));
  }

  /** The first success that is described, with the vendor's example or else one made from the schema. */
  example(route: Route): Reply {
    const status = Number(Object.keys(route.operation.responses).find((key) => /^2\d\d$/.test(key)) ?? 200);
    const media = jsonMedia(this.#responseContent(route, status) ?? {});
    const made = () => media?.schema && sample(media.schema as object, { quiet: true }, this.description);
    return { status, body: structuredClone(this.#givenExample(media) ?? made()) };
  }

  #givenExample(media: Media | undefined): unknown {
    const [first] = Object.values(media?.examples ?? {});
    const value = first ? resolve(this.description, first).value : media?.example;
    // GitHub puts some references where only a value belongs.
    return isObject(value) && "$ref" in value ? resolve(this.description, value).value : value;
  }

  #responseContent({ operation: { responses } }: Route, status: number): Content | undefined {
    const response = responses[status] ?? responses[`${Math.floor(status / 100)}XX`] ?? responses.default;
    return response && (resolve(this.description, response).content ?? {});
  }

  #parameterFaults(route: Route, request: Request): string[] {
    const inPath = pathValues(route, request.path);
    const faults = route.parameters.flatMap(({ name, in: place, required, explode, schema = {} }) => {
      const single = place === "path" ? inPath?.get(name) : request.headers[name.toLowerCase()];
      const given = place === "query" ? request.query.getAll(name) : single === undefined ? [] : [single];
      const label = `${place} parameter ${name}`;
      if (given.length === 0) return required ? [`${label} is missing`] : [];
      const isList = this.#text.forms(schema).some(({ type }) => [type].flat().includes("array"));
      const repeats = isList && place === "query" && explode !== false;
      if (given.length > 1 && !repeats) return [`${label} is repeated`];
      return this.#text.faults(schema, repeats ? given : isList ? given[0]?.split(",") : given[0], label);
    });
    const declared = [...route.parameters, ...Object.values(this.description.components?.securitySchemes ?? {})];
    const isKnown = (name: string) => declared.some((one) => "in" in one && one.in === "query" && one.name === name);
    const unknown = [...new Set(request.query.keys())].filter((name) => !isKnown(name));
    return [...faults, ...unknown.map((name) => `query parameter ${name} is not known`)];
  }

  #bodyFaults({ operation }: Route, { headers, body }: Request): string[] {
    const described = operation.requestBody && resolve(this.description, operation.requestBody);
    if (body === undefined) return described?.required ? ["the body is missing"] : [];
    if (!described) return ["it takes no body"];
    const type = essence(headers["content-type"] ?? "");
    const media = described.content[type] ?? described.content[type.replace(/\/.*/, "/*")] ?? described.content["*/*"];
    if (!media) return [`it takes no body of type "${type}"`];
    const [schemas, schema] = [isForm(type) ? this.#text : this.#json, media.schema ?? {}];
    return [...schemas.faults(schema, body, "body"), ...schemas.strays([schema], body, "body")];
  }

  #credentialFaults({ operation }: Route, request: Request, scopes: string[]): string[] {
    const choices = operation.security ?? this.description.security ?? [];
    const isMet = ([name, needed]: [string, string[]]) => {
      const scheme = this.description.components?.securitySchemes?.[name];
      const inScope = scheme?.type !== "oauth2" || needed.every((scope) => scopes.includes(scope));
      return scheme !== undefined && carries(request, scheme) && inScope;
    };
    if (choices.length === 0 || choices.some((choice) => Object.entries(choice).every(isMet))) return [];
    return [`its credentials meet none of ${JSON.stringify(choices)}`];
  }
}

function carries({ headers, query }: Request, scheme: SecurityScheme): boolean {
  if (scheme.type === "apiKey") {
    return Boolean(scheme.in === "query" ? query.get(scheme.name) : headers[scheme.name.toLowerCase()]);
  }
  const word = scheme.type === "http" ? scheme.scheme : "bearer";
  return new RegExp(`^${word} \\S+$`, "i").test(headers.authorization ?? "");
}

/** The values of the route's path parameters, if `path` is one of its paths. */
function pathValues({ template, parameters }: Route, path: string): Map<string, string> | undefined {
  const names: string[] = [];
  const pattern = template.replace(/{(.*?)}|[.*+?^$()|[\]]/g, (special, name?: string) => {
    if (name === undefined) return `\\${special}`;
    names.push(name);
    return parameters.some((one) => one.name === name && one["x-multi-segment"]) ? "(.+)" : "([^/]+)";
  });
  const values = new RegExp(`^${pattern}$`).exec(path)?.slice(1);
  return values && new Map(names.map((name, index) => [name, decodeURIComponent(values[index] ?? "")]));
}

function jsonMedia(content: Content): Media | undefined {
  return Object.entries(content).find(([type]) => isJson(essence(type)))?.[1];
}
