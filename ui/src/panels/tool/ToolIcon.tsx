import { useDesk } from "../desk";

export function ToolIcon({ tool, large = false }: { tool: string; large?: boolean }) {
  const icon = useDesk().icons.get(tool);
  const className = large ? "icon large" : "icon";
  return icon ? <img className={className} src={icon} alt="" /> : <span className={`${className} crate`} />;
}
