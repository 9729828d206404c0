const REST_MS = 100;

/**
 * Returns a trigger for `work` that runs it at once when idle, and folds all triggers during a run
 * and the rest after it into one more run. Runs never overlap, so an old reply cannot overwrite a
 * newer one. `work` must handle its own failures.
 */
export function coalesce(work: () => Promise<void>): () => void {
  let wanted = false;
  let running = false;

  async function drain() {
    running = true;
    while (wanted) {
      wanted = false;
      await work();
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
    }
    running = false;
  }

  return () => {
    wanted = true;
    if (!running) void drain();
  };
}
