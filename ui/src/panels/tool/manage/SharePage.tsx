import { useState, type SubmitEvent } from "react";
import { command, pickFile, reveal } from "../../../api/client";
import type { Exported, ToolView } from "../../../api/generated";
import { useAction } from "../../../api/useAction";
import { FailureNote } from "../../../widgets/FailureNote";
import { Field } from "../../../widgets/Field";
import { Lines } from "../../../widgets/Lines";
import { Literal } from "../../../widgets/Literal";
import { Part } from "../../../widgets/Part";
import { useDesk } from "../../desk";
import { PageHeader } from "../../PageHeader";
import { ToolIcon } from "../ToolIcon";

export function SharePage({ tool }: { tool: ToolView }) {
  const { open } = useDesk();
  return (
    <>
      <PageHeader title="Pass it on" picture={<ToolIcon tool={tool.id} large />} detail={tool.name}>
        <button onClick={() => open({ kind: "tool", id: tool.id })}>Back</button>
      </PageHeader>
      <p>Its keys, settings and sign-in stay here.</p>
      <ExportPart tool={tool.id} />
      <StarterPart tool={tool.id} />
    </>
  );
}

function ExportPart({ tool }: { tool: string }) {
  const { attempt } = useDesk();
  const { run, busy, failure } = useAction();
  const [exported, setExported] = useState<Exported>();

  async function save() {
    const path = await pickFile({ for: "export", tool });
    if (path === null) return;
    setExported(undefined);
    setExported(await command("tools_export", { tool, path }));
  }

  return (
    <Part title="Export">
      <div className="row">
        <p className="grow">A zip that any Toolroom can add.</p>
        <button aria-disabled={busy} onClick={() => run(save)}>
          Export…
        </button>
      </div>
      <FailureNote failure={failure} />
      {exported && (
        <div className="stack" role="status">
          <div className="note good row">
            <p className="grow">
              Written to <Literal text={exported.path} />
            </p>
            <button onClick={() => attempt(reveal(exported.path))}>Show it</button>
          </div>
          {exported.notes.length > 0 && <Lines className="note wait tips small" lines={exported.notes} />}
        </div>
      )}
    </Part>
  );
}

function StarterPart({ tool }: { tool: string }) {
  const { run, busy, failure } = useAction();
  const [name, setName] = useState(tool);
  // It stays in sight, since it says what was left out.
  const [said, setSaid] = useState<string>();

  function save(event: SubmitEvent) {
    event.preventDefault();
    setSaid(undefined);
    run(async () => setSaid((await command("tools_save_starter", { tool, name: name.trim() })).message));
  }

  return (
    <Part title="Template for new tools">
      <form className="stack" onSubmit={save}>
        <Field
          label="Name of the template"
          help="You can start from it under Tools, New tool."
          required
          value={name}
          onChange={setName}
        >
          <button aria-disabled={busy}>Save as a template</button>
        </Field>
        <FailureNote failure={failure} />
        {said && (
          <p className="note good" role="status">
            <Literal text={said} />
          </p>
        )}
      </form>
    </Part>
  );
}
