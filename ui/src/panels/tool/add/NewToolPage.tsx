import { useState, type SubmitEvent } from "react";
import { command } from "../../../api/client";
import type { Starter } from "../../../api/generated";
import { useAction } from "../../../api/useAction";
import { useQuery } from "../../../api/useQuery";
import { Badge } from "../../../widgets/Badge";
import { FailureNote } from "../../../widgets/FailureNote";
import { Field } from "../../../widgets/Field";
import { FormButtons } from "../../../widgets/FormButtons";
import { Loaded } from "../../../widgets/Loaded";
import { useDesk } from "../../desk";
import { PageHeader } from "../../PageHeader";
import { InstallProgress } from "../InstallProgress";
import { useArrival } from "./useArrival";

export function NewToolPage() {
  const { open } = useDesk();
  const { run, busy, failure } = useAction();
  const arrive = useArrival();
  const starters = useQuery("tools_starters", {});
  const [from, setFrom] = useState("python");
  const [id, setId] = useState("");
  const [name, setName] = useState("");

  function make(event: SubmitEvent) {
    event.preventDefault();
    run(() => arrive(command("tools_new", { id: id.trim(), from, name: name.trim() || undefined })));
  }

  return (
    <>
      <PageHeader title="New tool" detail="A small working tool, for you to edit" />
      <form className="stack loose" onSubmit={make}>
        <div className="columns">
          <Field label="Id" help="Agents know it by this." required value={id} onChange={setId} />
          <Field label="Name (optional)" help="For its shelf." placeholder={id} value={name} onChange={setName} />
        </div>
        <fieldset className="starters">
          <legend>Start from</legend>
          <Loaded query={starters}>
            {(all) =>
              all.map((starter) => (
                <StarterOption key={starter.name} starter={starter} chosen={starter.name === from} onChoose={setFrom} />
              ))
            }
          </Loaded>
        </fieldset>
        <InstallProgress tool={id.trim()} />
        <FailureNote failure={failure} />
        <FormButtons yes={busy ? "Making…" : "Make it"} busy={busy} onCancel={() => open({ kind: "tools" })} />
      </form>
    </>
  );
}

function StarterOption(props: { starter: Starter; chosen: boolean; onChoose: (name: string) => void }) {
  const { name, description, shipped } = props.starter;
  return (
    <label className="check">
      <input type="radio" name="starter" checked={props.chosen} onChange={() => props.onChoose(name)} />
      <span className="grow">
        <strong>{name}</strong>
        <span className="line small muted">{description}</span>
      </span>
      {!shipped && <Badge tone="plain">Yours</Badge>}
    </label>
  );
}
