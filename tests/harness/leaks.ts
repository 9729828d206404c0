import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { spellings } from "./acme";

/** Texts or raw bytes, by the name of where they are from. */
export type Places = Record<string, string | Buffer>;

/** Every file under a folder. */
export function filesIn(folder: string): Places {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path)]));
}

/** The names of the places that have one of these values, in any spelling, as UTF-8 or UTF-16. */
export function holding(places: Places, values: string[]): string[] {
  const needles = values.flatMap(spellings).flatMap((text) => [Buffer.from(text), Buffer.from(text, "utf16le")]);
  const holds = (content: Buffer) => needles.some((needle) => content.includes(needle));
  return Object.entries(places)
    .filter(([, content]) => holds(Buffer.from(content)))
    .map(([name]) => name);
}
