import { useEffect, useRef, useState, type SubmitEvent } from "react";
import { command, type Request } from "../../../api/client";
import type { EmployeeView, Outcome, ToolView } from "../../../api/generated";
import { useAction } from "../../../api/useAction";
import { useQuery } from "../../../api/useQuery";
import { spellInvisible } from "../../../text/invisible";
import { FailureNote } from "../../../widgets/FailureNote";
import { Part } from "../../../widgets/Part";
import { Select } from "../../../widgets/Select";
import { useDesk } from "../../desk";
import { PageHeader } from "../../PageHeader";
import { InstallProgress } from "../InstallProgress";
import { ToolIcon } from "../ToolIcon";
import { ArgumentsPart, type Draft } from "./ArgumentsPart";
import { argumentsOf } from "./entry";
import { OutcomeView } from "./OutcomeView";
import { sequelOf } from "./sequel";
import { formOf } from "./shape";

interface Trial {
  call: Request<"call">;
  /** Absent while the call is under way. */
  outcome?: Outcome;
}

export function PlaygroundPage({ tool, first }: { tool: ToolView; first: string | undefined }) {
  const { office, open } = useDesk();
  const { run, busy, failure } = useAction();
  const [chosen, choose] = useState({ action: first ?? "", employee: "" });
  // By action, and kept here so that they outlast an edit that breaks the tool for a moment.
  const [drafts, setDrafts] = useState(new Map<string, Draft>());
  const [trial, setTrial] = useState<Trial>();

  const action = tool.actions.find(({ name }) => name === chosen.action) ?? tool.actions[0];
  const holds = (employee: EmployeeView) => employee.tools.some((holding) => holding.tool === tool.id);
  const employee =
    office.employees.find(({ id }) => id === chosen.employee) ??
    office.employees.findLast(holds) ??
    office.employees[0];
  const form = formOf(action?.input_schema ?? null);
  const draft = drafts.get(action?.name ?? "") ?? {};

  async function make(call: Request<"call">) {
    setTrial({ call });
    try {
      setTrial({ call, outcome: await command("call", call) });
    } catch (thrown) {
      setTrial(undefined);
      throw thrown;
    }
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!action || !employee) return;
    run(async () => {
      const typed = draft.json ?? JSON.stringify(argumentsOf(form, draft.entry));
      await make({ employee: employee.id, tool: tool.id, action: action.name, arguments: typed });
    });
  }

  return (
    <>
      <PageHeader title="Playground" picture={<ToolIcon tool={tool.id} />} detail={`Real calls to ${tool.name}`}>
        <button onClick={() => open({ kind: "tool", id: tool.id })}>Back</button>
      </PageHeader>
      {tool.problem && (
        <p className="note bad" role="alert">
          {tool.problem}
        </p>
      )}
      {action && employee ? (
        <form className="playground stack" onSubmit={submit}>
          <div className="cast row">
            <Select
              label="Action"
              options={tool.actions.map(({ name }) => [name, spellInvisible(name)])}
              value={action.name}
              onChange={(name) => {
                choose({ ...chosen, action: name });
                if (!busy) setTrial(undefined);
              }}
            />
            as
            <Select
              label="Employee"
              options={office.employees.map((one) => [one.id, one.name + (holds(one) ? "" : " (does not hold it)")])}
              value={employee.id}
              onChange={(id) => choose({ ...chosen, employee: id })}
            />
          </div>
          <p className="small muted">{action.description}</p>
          <ArgumentsPart
            form={form}
            draft={draft}
            onChange={(next) => setDrafts(new Map(drafts).set(action.name, next))}
          />
          <FailureNote failure={failure} />
          <div className="row">
            <p className="grow small muted">It asks, and is recorded, like any call.</p>
            <button className="primary" aria-disabled={busy}>
              Run
            </button>
          </div>
        </form>
      ) : (
        <p className="empty">{action ? "Hire someone to call it as." : "It has no action to run just now."}</p>
      )}
      <InstallProgress tool={tool.id} />
      {trial && <TrialPart trial={trial} onSequel={(call) => run(() => make(call))} />}
    </>
  );
}

function TrialPart({ trial: { call, outcome }, onSequel }: { trial: Trial; onSequel: (call: Trial["call"]) => void }) {
  const requests = useQuery("requests_list", {}).data;
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => place.current?.scrollIntoView({ block: "nearest" }), [outcome]);
  const isAsked = requests?.some(({ tool, employee }) => tool === call.tool && employee === call.employee);
  const sequel = outcome && sequelOf(call, outcome);
  return (
    <div ref={place} className="trial-outcome" role="status">
      <Part title="Outcome">
        {outcome ? (
          <OutcomeView outcome={outcome} />
        ) : (
          <p className="empty">{isAsked ? "It waits for your answer in the popup." : "At work…"}</p>
        )}
        {sequel && (
          <div className="row end">
            <button onClick={() => onSequel(sequel.call)}>{sequel.label}</button>
          </div>
        )}
      </Part>
    </div>
  );
}
