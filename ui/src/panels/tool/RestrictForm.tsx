import { useState, type SubmitEvent } from "react";
import { command } from "../../api/client";
import { useAction } from "../../api/useAction";
import { Check } from "../../widgets/Check";
import { FailureNote } from "../../widgets/FailureNote";
import { FormButtons } from "../../widgets/FormButtons";
import { useDesk } from "../desk";
import type { SectionProps } from "./sections";

export function RestrictForm({ section, tool, onClose }: SectionProps<"access"> & { onClose: () => void }) {
  const { employees } = useDesk().office;
  const { run, busy, failure } = useAction();
  // An open tool starts from its holders, so that restricting it takes it from nobody by surprise.
  const [users, setUsers] = useState(
    (section.open_access ? section.holders : section.allowed_users).map(({ id }) => id),
  );
  const [roles, setRoles] = useState(section.allowed_roles);

  // The manifest may name people and roles that the company does not have; they must not drop out unseen.
  const people = new Map([...employees, ...section.allowed_users].map(({ id, name }) => [id, name || id]));
  const knownRoles = [...employees.map(({ role }) => role), ...section.allowed_roles].filter(Boolean);

  function save(event: SubmitEvent) {
    event.preventDefault();
    run(() => command("tools_restrict", { tool: tool.id, users, roles }).then(onClose));
  }

  return (
    <form className="stack" onSubmit={save}>
      <p>Only those you tick can hold {tool.name}. Anyone else loses it.</p>
      <div className="columns">
        <Ticks legend="By name" options={people} ticked={users} onChange={setUsers} />
        <Ticks
          legend="By role"
          options={new Map(knownRoles.map((role) => [role, role]))}
          ticked={roles}
          onChange={setRoles}
        />
      </div>
      {users.length + roles.length === 0 && <p className="note wait">With nothing ticked, nobody can hold it.</p>}
      <FailureNote failure={failure} />
      <FormButtons yes="Restrict" busy={busy} onCancel={onClose} />
    </form>
  );
}

interface TicksProps {
  legend: string;
  options: Map<string, string>;
  ticked: string[];
  onChange: (ticked: string[]) => void;
}

function Ticks({ legend, options, ticked, onChange }: TicksProps) {
  return (
    <fieldset>
      <legend>{legend}</legend>
      {[...options].map(([value, text]) => (
        <Check
          key={value}
          checked={ticked.includes(value)}
          onChange={(on) => onChange(on ? [...ticked, value] : ticked.filter((other) => other !== value))}
        >
          {text}
        </Check>
      ))}
    </fieldset>
  );
}
