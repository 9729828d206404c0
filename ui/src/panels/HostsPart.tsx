import { useState, type SubmitEvent } from "react";
import { command } from "../api/client";
import type { AllowedHost } from "../api/generated";
import { useAction } from "../api/useAction";
import type { Query } from "../api/useQuery";
import { Badge } from "../widgets/Badge";
import { Check } from "../widgets/Check";
import { FailureNote } from "../widgets/FailureNote";
import { Field } from "../widgets/Field";
import { FormButtons } from "../widgets/FormButtons";
import { Literal } from "../widgets/Literal";
import { Part } from "../widgets/Part";
import { nameOf, useDesk } from "./desk";

interface Subject {
  of: "tool" | "employee";
  id: string;
}

interface Props extends Subject {
  query: Query<AllowedHost[]>;
  runsPrograms?: boolean;
}

const NONE = {
  tool: "It reaches its own service. You are asked about any other host that an agent picks.",
  program: "You have not answered about any host yet. Your yes or no is kept here.",
  employee: "You are asked before their first visit to a site.",
};

/** The hosts that a tool or an employee may reach, and those that a tool has been refused. */
export function HostsPart({ of, id, query, runsPrograms }: Props) {
  const [adding, setAdding] = useState(false);
  const hosts = query.data?.filter((allowed) => allowed[of] === id);
  return (
    <Part title="Allowed hosts">
      <FailureNote failure={query.failure} />
      {hosts?.length === 0 && <p className="empty">{NONE[runsPrograms ? "program" : of]}</p>}
      <ul className="list">
        {hosts?.map((allowed) => (
          <HostRow key={allowed.id} allowed={allowed} of={of} />
        ))}
      </ul>
      {adding ? (
        <HostForm of={of} id={id} onClose={() => setAdding(false)} />
      ) : (
        <div className="row">
          <button onClick={() => setAdding(true)}>Allow a host…</button>
        </div>
      )}
    </Part>
  );
}

function HostRow({ allowed, of }: { allowed: AllowedHost; of: Subject["of"] }) {
  const { office, attempt } = useDesk();
  const host = allowed.host === "*" ? "Any public site" : allowed.host;
  const scope =
    of === "tool"
      ? `For ${allowed.employee ? nameOf(office.employees, allowed.employee) : "everyone who holds it"}`
      : `With ${allowed.tool ? nameOf(office.tools, allowed.tool) : "any tool"}`;
  const removed = allowed.refused ? `You will be asked about ${host} again.` : `${host} is no longer allowed.`;
  return (
    <li className="row">
      <span className="grow">
        <Literal text={host} />
        <span className="line small muted">{scope}</span>
      </span>
      {allowed.refused ? <Badge tone="bad">Refused</Badge> : allowed.private && <Badge tone="wait">Private</Badge>}
      <button
        aria-label={`Remove ${host}`}
        onClick={() => attempt(command("hosts_remove", { id: allowed.id }), removed)}
      >
        Remove
      </button>
    </li>
  );
}

function HostForm({ of, id, onClose }: Subject & { onClose: () => void }) {
  const { run, busy, failure } = useAction();
  const [host, setHost] = useState("");
  const [isPrivate, setPrivate] = useState(false);

  function allow(event: SubmitEvent) {
    event.preventDefault();
    run(() => command("hosts_allow", { host, [of]: id, private: isPrivate }).then(onClose));
  }

  return (
    <form className="stack" onSubmit={allow}>
      <Field
        label="Host"
        help="Such as example.com or example.com:8443. A * stands for any public site."
        autoFocus
        required
        value={host}
        onChange={setHost}
      />
      {of === "tool" && (
        <Check checked={isPrivate} onChange={setPrivate}>
          Even on this computer or a private network
        </Check>
      )}
      <FailureNote failure={failure} />
      <FormButtons yes="Allow" busy={busy} onCancel={onClose} />
    </form>
  );
}
