import { Literal } from "../../widgets/Literal";
import { useDesk } from "../desk";

/** Nothing, unless this tool is being installed. */
export function InstallProgress({ tool }: { tool: string }) {
  const line = useDesk().installs.get(tool);
  if (line === undefined) return null;
  return (
    <div className="progress note wait" role="status">
      <strong>Installing…</strong>
      <p className="clipped small">
        <Literal text={line} />
      </p>
    </div>
  );
}
