export interface Part {
  type: string;
  body: unknown;
}

/** A media type without its parameters. */
export function essence(contentType: string): string {
  return contentType.replace(/;.*/s, "").trim().toLowerCase();
}

export function isJson(type: string): boolean {
  return /[/+]json$/.test(type);
}

export function isForm(type: string): boolean {
  return type === "application/x-www-form-urlencoded" || type === "multipart/form-data";
}

/** JSON as its value, a form as its fields, `multipart/related` as its parts, and anything else as text. */
export async function parseBody(contentType: string, bytes: Buffer<ArrayBuffer>): Promise<unknown> {
  const type = essence(contentType);
  if (isJson(type)) return JSON.parse(bytes.toString());
  if (isForm(type)) {
    const form = await new Response(bytes, { headers: { "content-type": contentType } }).formData();
    const fields = [...form].map(async ([name, value]) => [
      name,
      typeof value === "string" ? value : await value.text(),
    ]);
    return Object.fromEntries(await Promise.all(fields));
  }
  return type === "multipart/related" ? parts(contentType, bytes) : bytes.toString();
}

function parts(contentType: string, bytes: Buffer): Promise<Part[]> {
  const boundary = /boundary="?([^";]+)/.exec(contentType)?.[1];
  if (boundary === undefined) throw new Error("it names no boundary");
  const [, ...sections] = `\r\n${bytes.toString("latin1")}`.split(`\r\n--${boundary}`);
  if (!sections.pop()?.startsWith("--")) throw new Error("it has no closing boundary");
  return Promise.all(
    sections.map(async (section) => {
      const gap = section.indexOf("\r\n\r\n");
      const type = /^content-type:(.*)/im.exec(section.slice(0, gap))?.[1] ?? "text/plain";
      return { type: essence(type), body: await parseBody(type, Buffer.from(section.slice(gap + 4), "latin1")) };
    }),
  );
}
