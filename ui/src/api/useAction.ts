import { useState } from "react";
import { asFailure } from "./client";
import type { Failure } from "./generated";

export interface Action {
  run: (work: () => Promise<unknown>) => void;
  busy: boolean;
  failure: Failure | undefined;
}

/** Runs work for a control that shows its failure beside itself. A double click runs it once. */
export function useAction(): Action {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<Failure>();

  function run(work: () => Promise<unknown>) {
    if (busy) return;
    setBusy(true);
    setFailure(undefined);
    work()
      .catch((thrown: unknown) => setFailure(asFailure(thrown)))
      .finally(() => setBusy(false));
  }

  return { run, busy, failure };
}
