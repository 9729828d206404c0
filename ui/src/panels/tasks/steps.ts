// What can be read off a task's steps.

import type { Step, TaskCall, TaskView } from "../../api/generated";
import { members } from "../../text/json";

export const LONGEST_GIST = 80;

/** `later` has only the steps from some number on. The earlier ones stay the very same, and are not drawn again. */
export function joined(known: TaskView | undefined, later: TaskView): TaskView {
  const from = later.steps[0]?.number ?? Infinity;
  return { ...later, steps: [...(known?.steps.filter(({ number }) => number < from) ?? []), ...later.steps] };
}

export const waitingCalls = (steps: Step[]): TaskCall[] =>
  steps.at(-1)?.calls.filter(({ outcome }) => outcome?.status === "pending") ?? [];

export const modelsOf = (steps: Step[]): string[] => [...new Set(steps.map(({ model }) => model))];

/** What tells a call from others of its action, on one line: its path or the like, or else its first text. */
export function gistOf(call: Pick<TaskCall, "arguments">): string {
  const given = members(call.arguments);
  const { path, source, url, query, command, title, name } = given;
  const text = [path, source, url, query, command, title, name, ...Object.values(given)].find(
    (value) => typeof value === "string" && value.trim(),
  );
  return typeof text === "string" ? text.trim().slice(0, LONGEST_GIST).replace(/\s+/g, " ") : "";
}
