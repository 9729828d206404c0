import { asFailure, command } from "../api/client";
import type { Level } from "../api/generated";
import { nameOf, type Desk } from "./desk";

export const LEVELS: Record<Level, string> = { full: "Full", read_only: "Read-only" };

/** Grants a tool, and offers to admit the employee when the tool is restricted. */
export function grant(desk: Desk, employee: string, tool: string, level: Level) {
  const who = nameOf(desk.office.employees, employee);
  const what = nameOf(desk.office.tools, tool);
  const done = `${who} now holds ${what}${level === "read_only" ? ", read-only" : ""}.`;
  const send = (admit: boolean) => command("grant", { employee, tool, read_only: level === "read_only", admit });

  async function offerToAdmit() {
    const admit = await desk.confirm({
      title: `Admit ${who}?`,
      text: `${what} is restricted, and ${who} is not on its list. Admitting adds them to the list and hands them the tool.`,
      yes: "Admit and grant",
    });
    if (admit) desk.attempt(send(true), done);
  }

  send(false).then(
    () => desk.post({ done }),
    (thrown: unknown) => {
      const failure = asFailure(thrown);
      if (failure.code === "not_admitted") void offerToAdmit();
      else desk.post({ failure });
    },
  );
}

export function revoke({ office, attempt }: Desk, employee: string, tool: string) {
  const done = `${nameOf(office.employees, employee)} no longer holds ${nameOf(office.tools, tool)}.`;
  attempt(command("revoke", { employee, tool }), done);
}
