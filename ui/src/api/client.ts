import { invoke } from "@tauri-apps/api/core";
import { listen } from "@tauri-apps/api/event";
import type { Commands, Event, Failure } from "./generated";

export type CommandName = keyof Commands;
export type Request<Name extends CommandName> = Commands[Name]["request"];
export type Reply<Name extends CommandName> = Commands[Name]["reply"];

/** Runs one of the CEO's commands. Rejects with a `Failure`. */
export function command<Name extends CommandName>(name: Name, request: Request<Name>): Promise<Reply<Name>> {
  return invoke("command", { name, request });
}

export const pickFolder = (): Promise<string | null> => invoke("pick_folder");
export const pickDocument = (): Promise<string | null> => invoke("pick_document");
/** Opens a web page in the system's browser. */
export const openLink = (url: string): Promise<null> => invoke("open_link", { url });
export const reveal = (path: string): Promise<null> => invoke("reveal", { path });
export const showPopup = (): Promise<null> => invoke("show_popup");

const subscribers = new Set<(event: Event) => void>();

/** Settles once events flow. A load that starts earlier could miss the event that outdates it. */
export const listening = listen<Event>("company", ({ payload }) => {
  for (const subscriber of subscribers) subscriber(payload);
});

export function subscribe(subscriber: (event: Event) => void): () => void {
  subscribers.add(subscriber);
  return () => subscribers.delete(subscriber);
}

/** Commands reject with a `Failure`, but the bridge and the browser throw strings and errors. */
export function asFailure(thrown: unknown): Failure {
  if (typeof thrown === "object" && thrown !== null && "hints" in thrown) return thrown as Failure;
  const message = thrown instanceof Error ? thrown.message : String(thrown);
  return { code: "internal", message, hints: [], critical: false };
}
