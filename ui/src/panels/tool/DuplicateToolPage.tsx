import { useState, type SubmitEvent } from "react";
import { command } from "../../api/client";
import type { ToolView } from "../../api/generated";
import { useAction } from "../../api/useAction";
import { FailureNote } from "../../widgets/FailureNote";
import { Field } from "../../widgets/Field";
import { FormButtons } from "../../widgets/FormButtons";
import { useDesk } from "../desk";
import { PageHeader } from "../PageHeader";
import { ToolIcon } from "./ToolIcon";

export function DuplicateToolPage({ tool }: { tool: ToolView }) {
  const { open, post } = useDesk();
  const { run, busy, failure } = useAction();
  const [id, setId] = useState(`${tool.id}_2`);
  const [name, setName] = useState(`${tool.name} 2`);

  function duplicate(event: SubmitEvent) {
    event.preventDefault();
    run(async () => {
      const copy = await command("tools_duplicate", { tool: tool.id, id: id.trim(), name: name.trim() || undefined });
      post({ done: `${copy.name} is on the shelves.` });
      open({ kind: "tool", id: copy.id });
    });
  }

  return (
    <>
      <PageHeader title={`Duplicate ${tool.name}`} picture={<ToolIcon tool={tool.id} large />} detail={tool.id} />
      <p>
        The copy has its own settings, sign-in and rules, and starts with none. Use it for a second account or server.
      </p>
      <form className="stack loose" onSubmit={duplicate}>
        <Field label="Name" help="What its shelf will call it." value={name} onChange={setName} />
        <Field label="Id" help="Agents see it in the names of its actions." required value={id} onChange={setId} />
        <FailureNote failure={failure} />
        <FormButtons yes="Duplicate" busy={busy} onCancel={() => open({ kind: "tool", id: tool.id })} />
      </form>
    </>
  );
}
