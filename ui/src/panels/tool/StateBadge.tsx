import type { ToolState, ToolView } from "../../api/generated";
import { Badge, type Tone } from "../../widgets/Badge";
import { useDesk } from "../desk";

const STATES: Record<ToolState, [Tone, string]> = {
  ready: ["good", "Ready"],
  needs_setup: ["wait", "Needs setup"],
  needs_review: ["wait", "Needs review"],
  disabled: ["plain", "Off"],
  broken: ["bad", "Broken"],
};

export function StateBadge({ tool }: { tool: ToolView }) {
  if (useDesk().installs.has(tool.id)) return <Badge tone="wait">Installing</Badge>;
  const [tone, text] = STATES[tool.state];
  return <Badge tone={tone}>{text}</Badge>;
}
