import type { SubmitEvent } from "react";
import { command } from "../../api/client";
import type { ToolView, VariableView } from "../../api/generated";
import { useAction } from "../../api/useAction";
import type { VariablesForm } from "../../setup/useVariables";
import { VariableField } from "../../setup/VariableField";
import { FailureNote } from "../../widgets/FailureNote";
import { useDesk } from "../desk";
import { SecrecySwitch } from "./SecrecySwitch";

interface Props {
  tool: ToolView;
  vars: VariableView[];
  form: VariablesForm;
  /** Whether the CEO says which of them are secrets. */
  markable?: boolean;
}

export function VariablesEditor({ tool, vars, form, markable }: Props) {
  const { confirm, attempt, post } = useDesk();
  const { run, busy, failure } = useAction();

  function save(event: SubmitEvent) {
    event.preventDefault();
    if (form.changed) run(() => form.save().then(() => post({ done: `The settings of ${tool.name} are saved.` })));
  }

  async function clear({ name, secret }: VariableView) {
    const sure =
      !secret ||
      (await confirm({
        title: `Clear ${name}?`,
        text: "Toolroom forgets it. It stays valid at its service until you revoke it there.",
        yes: "Clear",
        final: true,
      }));
    if (sure) attempt(command("config_unset", { tool: tool.id, name }), `${name} is cleared.`);
  }

  return (
    <form className="stack" onSubmit={save}>
      {vars.map((variable) => (
        <div key={variable.name} className="marked">
          <VariableField variable={variable} form={form}>
            {["setting", "vault"].includes(variable.source) && (
              <button type="button" aria-label={`Clear ${variable.name}`} onClick={() => void clear(variable)}>
                Clear
              </button>
            )}
          </VariableField>
          {markable && <SecrecySwitch tool={tool.id} variable={variable} />}
        </div>
      ))}
      <FailureNote failure={failure} />
      {form.changed && (
        <div className="row end">
          <button className="primary" aria-disabled={busy}>
            Save
          </button>
        </div>
      )}
    </form>
  );
}
