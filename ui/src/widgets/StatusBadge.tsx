import type { Status } from "../api/generated";
import { Badge, type Tone } from "./Badge";

const STATUSES: Record<Status, [Tone, string]> = {
  success: ["good", "Done"],
  warning: ["wait", "Warning"],
  cannot_verify: ["wait", "Unverified"],
  error: ["bad", "Failed"],
  denied: ["bad", "Denied"],
  pending: ["wait", "Pending"],
  running: ["wait", "Running"],
};

export function StatusBadge({ status }: { status: Status }) {
  const [tone, text] = STATUSES[status];
  return <Badge tone={tone}>{text}</Badge>;
}
