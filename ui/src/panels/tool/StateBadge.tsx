import type { ToolState } from "../../api/generated";
import { Badge, type Tone } from "../../widgets/Badge";

const STATES: Record<ToolState, [Tone, string]> = {
  ready: ["good", "Ready"],
  needs_setup: ["wait", "Needs setup"],
  needs_review: ["wait", "Needs review"],
  disabled: ["plain", "Off"],
  broken: ["bad", "Broken"],
};

export function StateBadge({ state }: { state: ToolState }) {
  const [tone, text] = STATES[state];
  return <Badge tone={tone}>{text}</Badge>;
}
