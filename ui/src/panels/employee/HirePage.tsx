import { useState, type SubmitEvent } from "react";
import { command, pickFolder } from "../../api/client";
import { useAction } from "../../api/useAction";
import { FailureNote } from "../../widgets/FailureNote";
import { Field } from "../../widgets/Field";
import { FormButtons } from "../../widgets/FormButtons";
import { PathField } from "../../widgets/PathField";
import { useDesk } from "../desk";
import { PageHeader } from "../PageHeader";

export function HirePage() {
  const { open } = useDesk();
  const { run, busy, failure } = useAction();
  const [name, setName] = useState("");
  const [role, setRole] = useState("");
  const [folder, setFolder] = useState("");

  function hire(event: SubmitEvent) {
    event.preventDefault();
    run(async () => {
      const { id } = await command("hire", { name, role: role.trim() || undefined, workspace: folder || undefined });
      open({ kind: "employee", id, justHired: true });
    });
  }

  return (
    <>
      <PageHeader title="Hire an agent" detail="Claude Code, Codex, Cursor or any other MCP client" />
      <form className="stack loose" onSubmit={hire}>
        <Field
          label="Name"
          help="What its desk and the ledger will call it."
          required
          value={name}
          onChange={setName}
        />
        <Field
          label="Role (optional)"
          help="Such as Engineer or Writer. A tool can be restricted to a role."
          value={role}
          onChange={setRole}
        />
        <PathField
          pick={pickFolder}
          label="Project folder (optional)"
          help="The folder that its tools may touch. Without one it gets an empty folder of its own, and you are asked before it works anywhere else."
          value={folder}
          onChange={setFolder}
        />
        <FailureNote failure={failure} />
        <FormButtons yes="Hire" busy={busy} onCancel={() => open({ kind: "staff" })} />
      </form>
    </>
  );
}
