import { useEffect, useEffectEvent, useState } from "react";
import { followDrags } from "../../../api/client";
import { useDesk } from "../../desk";

/** Makes the whole window take a tool that is dragged in from outside. */
export function DropZone() {
  const { open, attempt } = useDesk();
  const [hovering, setHovering] = useState(false);

  const onDrop = useEffectEvent(([path, ...others]: string[]) => {
    if (others.length > 0)
      attempt(Promise.reject(new Error("Drop one tool at a time, or the folder that holds its files.")));
    else if (path !== undefined) open({ kind: "add_tool", dropped: { path, at: Date.now() } });
  });

  useEffect(
    () =>
      followDrags((drag) => {
        if (drag.type === "over") return;
        setHovering(drag.type === "enter" && drag.paths.length > 0);
        if (drag.type === "drop") onDrop(drag.paths);
      }),
    [],
  );

  if (!hovering) return null;
  return (
    <div className="drop-hint" role="status">
      <div className="stack">
        <h2>Drop it to add a tool</h2>
        <p>A folder, a .py file, a zip or an OpenAPI document. You review it before it is added.</p>
      </div>
    </div>
  );
}
