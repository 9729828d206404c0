import { useEffect, useState } from "react";
import { subscribe } from "../api/client";
import type { Event } from "../api/generated";

/** Most calls start and end between two renders, and would otherwise never reach the room. */
const LINGER_MS = 100;

export type RunningCall = Extract<Event, { type: "call_started" }>;

export function useRunningCalls(): RunningCall[] {
  const [calls, setCalls] = useState<RunningCall[]>([]);

  useEffect(
    () =>
      subscribe((event) => {
        if (event.type === "call_started") setCalls((running) => [...running, event]);
        if (event.type === "call_ended") {
          setTimeout(() => setCalls((running) => running.filter((call) => call.call_id !== event.call_id)), LINGER_MS);
        }
      }),
    [],
  );

  return calls;
}
