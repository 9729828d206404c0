import { useState, type SubmitEvent } from "react";
import { command, pickFile } from "../../../api/client";
import type { ToolView } from "../../../api/generated";
import { useAction } from "../../../api/useAction";
import { FailureNote } from "../../../widgets/FailureNote";
import { Field } from "../../../widgets/Field";
import { FormButtons } from "../../../widgets/FormButtons";
import { PathField } from "../../../widgets/PathField";
import { useDesk } from "../../desk";
import { PageHeader } from "../../PageHeader";
import { ToolIcon } from "../ToolIcon";

export function LooksPage({ tool }: { tool: ToolView }) {
  const { open } = useDesk();
  const { run, busy, failure } = useAction();
  const [name, setName] = useState(tool.name);
  const [icon, setIcon] = useState("");
  const back = () => open({ kind: "tool", id: tool.id });

  function save(event: SubmitEvent) {
    event.preventDefault();
    run(async () => {
      if (name.trim() !== tool.name) await command("tools_rename", { tool: tool.id, name });
      if (icon) await command("tools_set_icon", { tool: tool.id, path: icon });
      back();
    });
  }

  return (
    <>
      <PageHeader title="Name and icon" picture={<ToolIcon tool={tool.id} large />} detail={tool.name} />
      <form className="stack loose" onSubmit={save}>
        <Field
          label="Name"
          help={`Grants, rules and agents go on knowing it by its id, ${tool.id}.`}
          required
          value={name}
          onChange={setName}
        />
        <PathField
          label="New icon (optional)"
          help="A PNG. 32×32 suits the room."
          pick={() => pickFile({ for: "icon" })}
          value={icon}
          onChange={setIcon}
        />
        <FailureNote failure={failure} />
        <FormButtons yes="Save" busy={busy} onCancel={back} />
      </form>
    </>
  );
}
