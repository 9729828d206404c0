/** `m:ss` until `deadline`, never below zero. */
export function countdown(deadline: string, nowMs: number): string {
  const seconds = Math.max(0, Math.ceil((Date.parse(deadline) - nowMs) / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The time of day, with the date unless that is today's. */
export function moment(timestamp: string): string {
  const at = new Date(timestamp);
  const today = at.toDateString() === new Date().toDateString();
  const day: Intl.DateTimeFormatOptions = today ? {} : { month: "short", day: "numeric" };
  // The prose is English, and a system with no locale reports one that `Intl` rejects.
  return at.toLocaleString("en-GB", { ...day, hour: "2-digit", minute: "2-digit" });
}
