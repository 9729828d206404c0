import { useEffect, useRef, useState } from "react";
import { command } from "../api/client";
import type { ToolView } from "../api/generated";

/** Nothing says whose icon has changed, so all are read again, and an install changes the office with each line. */
const SETTLE_MS = 150;

/** PNG data URLs by tool id. */
export type Icons = ReadonlyMap<string, string | null>;

export function useIcons(tools: ToolView[]): Icons {
  const [icons, setIcons] = useState<Icons>(new Map());
  const hasAny = useRef(false);

  useEffect(() => {
    let current = true;
    // An icon that cannot be read is drawn like no icon; the tool's page reports what is wrong with the tool.
    const load = async ({ id }: ToolView) => [id, await command("tool_icon", { tool: id }).catch(() => null)] as const;
    async function loadAll() {
      const loaded = await Promise.all(tools.map(load));
      if (!current) return;
      hasAny.current = true;
      setIcons(new Map(loaded));
    }
    const timer = setTimeout(() => void loadAll(), hasAny.current ? SETTLE_MS : 0);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [tools]);

  return icons;
}
