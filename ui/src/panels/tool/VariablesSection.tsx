import { useState } from "react";
import { CredentialsHelp } from "../../setup/CredentialsHelp";
import { useVariables } from "../../setup/useVariables";
import { sandboxOf } from "./definition";
import { NewVariableForm } from "./NewVariableForm";
import type { RendererProps } from "./sections";
import { VariablesEditor } from "./VariablesEditor";

export function VariablesSection({ section, tool, definition }: RendererProps<"env_vars">) {
  const form = useVariables(tool.id, section.vars);
  const [adding, setAdding] = useState(false);
  const takesAny = sandboxOf(definition)?.takes_any_variable;
  return (
    <>
      <CredentialsHelp section={section} />
      {section.vars.length > 0 && <VariablesEditor tool={tool} vars={section.vars} form={form} markable={takesAny} />}
      {adding && <NewVariableForm tool={tool.id} onClose={() => setAdding(false)} />}
      {takesAny && !adding && (
        <div className="row">
          <p className="grow small muted">Of your variables, it gets only those named here.</p>
          <button onClick={() => setAdding(true)}>Add a variable…</button>
        </div>
      )}
    </>
  );
}
