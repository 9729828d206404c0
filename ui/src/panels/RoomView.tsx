import { useEffect, useEffectEvent, useRef } from "react";
import { showPopup } from "../api/client";
import type { RequestView } from "../api/generated";
import { mountRoom } from "../room";
import type { Room, Target } from "../room/scene";
import { useDesk, type Page } from "./desk";
import { grant, revoke } from "./grants";
import { sceneOf } from "./sceneOf";
import { useRunningCalls } from "./useRunningCalls";

export function RoomView({ requests }: { requests: RequestView[] | undefined }) {
  const desk = useDesk();
  const calls = useRunningCalls();
  const container = useRef<HTMLDivElement>(null);
  const room = useRef<Room>(null);

  const onGrant = useEffectEvent((employee: string, tool: string, readOnly: boolean) =>
    grant(desk, employee, tool, readOnly ? "read_only" : "full"),
  );
  const onRevoke = useEffectEvent((employee: string, tool: string) => revoke(desk, employee, tool));
  const onOpen = useEffectEvent((target: Target) => {
    if (target.kind === "ceo" && requests?.length) desk.attempt(showPopup());
    else desk.open(pageOf(target));
  });

  useEffect(() => {
    if (!container.current) return;
    const mounted = mountRoom(container.current, { grant: onGrant, revoke: onRevoke, open: onOpen });
    room.current = mounted;
    return () => mounted.destroy();
  }, []);

  const { office, icons } = desk;
  useEffect(() => room.current?.show(sceneOf(office, icons, requests ?? [], calls)), [office, icons, requests, calls]);

  return <div ref={container} className="room-frame" />;
}

function pageOf(target: Target): Page {
  switch (target.kind) {
    case "tool":
      return { kind: "tool", id: target.tool };
    case "employee":
    case "held":
      return { kind: "employee", id: target.employee };
    case "vacancy":
      return { kind: "hire" };
    case "ceo":
      return { kind: "activity" };
  }
}
