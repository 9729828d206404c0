import { useEffect, useRef, useState } from "react";
import { command } from "../api/client";
import type { ToolView } from "../api/generated";

/** PNG data URLs by tool id. */
export type Icons = ReadonlyMap<string, string | null>;

export function useIcons(tools: ToolView[]): Icons {
  const [icons, setIcons] = useState<Icons>(new Map());
  const builtIn = useRef(new Map<string, string | null>());

  useEffect(() => {
    let current = true;
    // Only a user's own icon can change while the app runs.
    async function load({ id, builtin }: ToolView) {
      const known = builtin ? builtIn.current.get(id) : undefined;
      // An icon that cannot be read is drawn like no icon; the tool's page reports what is wrong with the tool.
      const icon = known ?? (await command("tool_icon", { tool: id }).catch(() => null));
      if (builtin) builtIn.current.set(id, icon);
      return [id, icon] as const;
    }
    void Promise.all(tools.map(load)).then((loaded) => {
      if (current) setIcons(new Map(loaded));
    });
    return () => {
      current = false;
    };
  }, [tools]);

  return icons;
}
