import { expect, test } from "vitest";
import type { Outcome } from "../../../api/generated";
import { sequelOf } from "./sequel";

const CALL = { employee: "00007", tool: "shell", action: "run", arguments: '{"command":"make"}' };

const readMore = (offset: number) => ({
  employee: "00007",
  tool: "toolroom",
  action: "read_more",
  arguments: `{"call_id":"c1","offset":${offset}}`,
});

test.for<[Outcome, object | undefined]>([
  [{ status: "pending" }, CALL],
  [{ status: "running", call_id: "c1" }, readMore(0)],
  [{ status: "success", call_id: "c1", code: "truncated", data: { next_offset: 500 } }, readMore(500)],
  [{ status: "success", call_id: "c1", data: { next_offset: 500 } }, undefined],
  [{ status: "denied" }, undefined],
])("what follows %j", ([outcome, call]) => {
  expect(sequelOf(CALL, outcome)?.call).toEqual(call);
});
