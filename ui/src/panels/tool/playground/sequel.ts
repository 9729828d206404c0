import type { Request } from "../../../api/client";
import type { Outcome } from "../../../api/generated";
import { members } from "../../../text/json";

export interface Sequel {
  label: string;
  call: Request<"call">;
}

/** The call that an agent would make next, if this outcome is not the whole of it. None runs an action twice. */
export function sequelOf(call: Request<"call">, outcome: Outcome): Sequel | undefined {
  function readMore(offset: number) {
    const page = JSON.stringify({ call_id: outcome.call_id, offset });
    return { employee: call.employee, tool: "toolroom", action: "read_more", arguments: page };
  }
  if (outcome.status === "pending") return { label: "Go on with this call", call };
  if (outcome.status === "running") return { label: "Wait for the result", call: readMore(0) };
  const { next_offset } = members(outcome.data);
  if (outcome.code !== "truncated" || typeof next_offset !== "number") return undefined;
  return { label: "Read the next page", call: readMore(next_offset) };
}
