import { useEffect, useState } from "react";
import { asFailure, command, listening, subscribe, type Reply, type Request } from "./client";
import { coalesce } from "./coalesce";
import type { Event, Failure } from "./generated";

const OUTDATED_BY = {
  office: ["office"],
  connection: ["office"],
  settings_show: ["office"],
  tool_definition: ["office", "ledger"],
  requests_list: ["requests"],
  rules_list: ["requests"],
  log: ["ledger"],
  deliveries: ["ledger"],
} satisfies Record<string, Event["type"][]>;

type QueryName = keyof typeof OUTDATED_BY;

/** Both are absent until the first answer. A failed reload keeps the reply before it. */
export interface Query<Data> {
  data?: Data;
  failure?: Failure;
}

/** The reply to a command that only reads, kept current as the company changes. */
export function useQuery<Name extends QueryName>(name: Name, request: Request<Name>): Query<Reply<Name>> {
  // Callers build the request anew on each render, so only its text can tell a real change.
  const asked = JSON.stringify(request);
  const [answer, setAnswer] = useState<Query<Reply<Name>> & { asked?: string }>({});

  useEffect(() => {
    let current = true;
    const reload = coalesce(async () => {
      try {
        await listening;
        const data = await command(name, JSON.parse(asked) as Request<Name>);
        if (current) setAnswer({ asked, data });
      } catch (thrown) {
        const failure = asFailure(thrown);
        if (current) setAnswer((last) => (last.asked === asked ? { ...last, failure } : { asked, failure }));
      }
    });
    const causes: Event["type"][] = OUTDATED_BY[name];
    const unsubscribe = subscribe((event) => {
      if (causes.includes(event.type)) reload();
    });
    reload();
    return () => {
      current = false;
      unsubscribe();
    };
  }, [name, asked]);

  return answer.asked === asked ? answer : {};
}
