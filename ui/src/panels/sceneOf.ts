import type { Office, RequestView } from "../api/generated";
import type { Scene } from "../room/scene";
import type { Icons } from "./useIcons";
import type { RunningCall } from "./useRunningCalls";

export function sceneOf(office: Office, icons: Icons, requests: RequestView[], calls: RunningCall[]): Scene {
  return {
    tools: office.tools.map(({ id, name, category, state, restricted }) => ({
      id,
      name,
      category,
      state,
      restricted,
      icon: icons.get(id) ?? null,
    })),
    employees: office.employees.map(({ id, name, role, hosted, connected, tools }) => ({
      id,
      name,
      role,
      present: hosted || connected,
      waiting: requests.some((request) => request.employee === id),
      using: calls.findLast((call) => call.employee === id)?.tool ?? null,
      tools: tools.map(({ tool, level }) => ({ id: tool, readOnly: level === "read_only" })),
    })),
  };
}
