import type { Operation } from "../../../api/generated";

/** The operations that have every word of `search` in their name, method, path or summary. */
export function matching(operations: Operation[], search: string): Operation[] {
  const words = search.toLowerCase().split(/\s+/);
  return operations.filter(({ name, method, path, summary }) => {
    const text = [name, method, path, summary].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
