import { useState, type SubmitEvent } from "react";
import { command } from "../../api/client";
import { useAction } from "../../api/useAction";
import { FailureNote } from "../../widgets/FailureNote";
import { Field } from "../../widgets/Field";
import { FolderField } from "../../widgets/FolderField";
import { useDesk } from "../desk";
import { PageHeader } from "../PageHeader";

export function AddToolPage() {
  const { open, post } = useDesk();
  const { run, busy, failure } = useAction();
  const [path, setPath] = useState("");
  const [id, setId] = useState("");

  function add(event: SubmitEvent) {
    event.preventDefault();
    run(async () => {
      const tool = await command("tools_add", { path, id: id.trim() || undefined, yes: false });
      post({ done: `${tool.name} is on the shelves.` });
      open({ kind: "tool", id: tool.id });
    });
  }

  return (
    <>
      <PageHeader title="Add a tool" detail="Toolroom keeps its own copy of the folder" />
      <form className="stack loose" onSubmit={add}>
        <FolderField
          label="Folder"
          help="A folder with a tool.yaml. If that names no type, the tool is reference material: agents can list and read its files."
          required
          value={path}
          onChange={setPath}
        />
        <Field label="Id (optional)" help="A new id adds the same tool a second time." value={id} onChange={setId} />
        <FailureNote failure={failure} />
        <div className="row end">
          <button type="button" onClick={() => open({ kind: "tools" })}>
            Cancel
          </button>
          <button className="primary" aria-disabled={busy}>
            Add
          </button>
        </div>
      </form>
    </>
  );
}
