import type { ReactNode } from "react";
import { command } from "../../api/client";
import type { Settings, ToolView } from "../../api/generated";
import { Check } from "../../widgets/Check";
import { useDesk } from "../desk";

interface Props {
  tool: ToolView;
  /** A tool's state cannot tell: a broken one is `broken`, on or off. */
  settings: Settings | undefined;
  children: ReactNode;
}

export function ToolSwitch({ tool, settings, children }: Props) {
  const { attempt } = useDesk();
  const flip = (on: boolean) =>
    attempt(
      command(on ? "tools_enable" : "tools_disable", { tool: tool.id }),
      `${tool.name} is switched ${on ? "on" : "off"}.`,
    );
  return (
    <Check
      role="switch"
      checked={tool.state !== "disabled" && !settings?.disabled_tools.includes(tool.id)}
      onChange={flip}
    >
      {children}
    </Check>
  );
}
