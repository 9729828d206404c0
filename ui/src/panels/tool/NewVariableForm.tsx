import { useState, type SubmitEvent } from "react";
import { command } from "../../api/client";
import type { Secrecy } from "../../api/generated";
import { useAction } from "../../api/useAction";
import { Choice } from "../../widgets/Choice";
import { FailureNote } from "../../widgets/FailureNote";
import { Field } from "../../widgets/Field";
import { FormButtons } from "../../widgets/FormButtons";

const SECRECIES: Record<Secrecy, string> = { secret: "A secret", plain: "A plain setting" };
const MEANINGS: Record<Secrecy, string> = {
  secret: "Its value is sealed in the vault, and masked in what the tool prints.",
  plain: "Its value is shown here, and agents can read it.",
};

export function NewVariableForm({ tool, onClose }: { tool: string; onClose: () => void }) {
  const { run, busy, failure } = useAction();
  const [name, setName] = useState("");
  const [secrecy, setSecrecy] = useState<Secrecy>("secret");

  function add(event: SubmitEvent) {
    event.preventDefault();
    run(() => command("config_mark", { tool, name: name.trim(), secrecy }).then(onClose));
  }

  return (
    <form className="nested stack" onSubmit={add}>
      <Field
        label="Name of the variable"
        help="Such as GITHUB_TOKEN. You give it a value next."
        autoFocus
        required
        value={name}
        onChange={setName}
      />
      <Choice label="What it holds" options={SECRECIES} value={secrecy} onChange={setSecrecy} />
      <p className="small muted">{MEANINGS[secrecy]}</p>
      <FailureNote failure={failure} />
      <FormButtons yes="Add" busy={busy} onCancel={onClose} />
    </form>
  );
}
