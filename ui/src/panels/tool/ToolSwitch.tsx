import type { ReactNode } from "react";
import { command } from "../../api/client";
import type { ToolView } from "../../api/generated";
import { Check } from "../../widgets/Check";
import { useDesk } from "../desk";

export function ToolSwitch({ tool, children }: { tool: ToolView; children: ReactNode }) {
  const { attempt } = useDesk();
  const flip = (on: boolean) =>
    attempt(
      command(on ? "tools_enable" : "tools_disable", { tool: tool.id }),
      `${tool.name} is switched ${on ? "on" : "off"}.`,
    );
  return (
    <Check role="switch" checked={tool.state !== "disabled"} onChange={flip}>
      {children}
    </Check>
  );
}
