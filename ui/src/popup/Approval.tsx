import { useState, type MouseEvent } from "react";
import { command } from "../api/client";
import type { RequestView, Term } from "../api/generated";
import { useAction } from "../api/useAction";
import { Choice } from "../widgets/Choice";
import { FailureNote } from "../widgets/FailureNote";
import { CONFIRMATION } from "./guard";
import { Scope } from "./Scope";
import type { Guarded } from "./useGuard";

const TERMS: Record<Term, string> = { once: "Once", hour: "For an hour", always: "Always" };

interface Props {
  request: RequestView;
  guard: Guarded;
  onDeny: () => void;
}

export function Approval({ request, guard, onDeny }: Props) {
  const { run, busy, failure } = useAction();
  const [term, setTerm] = useState<Term>("once");
  const [only, setOnly] = useState<string>();
  const canBeRule = request.kind === "approval";
  const standing = term !== "once";

  function approve(click: MouseEvent) {
    if (!guard.allows(click)) return;
    run(() => command("requests_approve", { id: request.id, term, only: standing ? only : undefined }));
  }

  return (
    <>
      <FailureNote failure={failure} />
      {standing && <Scope request={request} only={only} onChange={setOnly} />}
      {canBeRule && <Choice label="How long the approval lasts" options={TERMS} value={term} onChange={setTerm} />}
      <div className="row">
        <button className="large" onClick={onDeny}>
          Deny…
        </button>
        <Prompt guard={guard} />
        <button className="large primary approve" aria-disabled={!guard.armed || busy} onClick={approve}>
          {canBeRule ? `Approve ${TERMS[term].toLowerCase()}` : "Approve"}
        </button>
      </div>
    </>
  );
}

function Prompt({ guard }: { guard: Guarded }) {
  if (guard.confirmation === null) {
    const waiting = guard.focused ? "One moment…" : "Click this window first.";
    return <p className="prompt small muted">{!guard.armed && waiting}</p>;
  }
  return (
    <label className="prompt row small">
      <span>
        Type <strong>{CONFIRMATION}</strong>,<span className="line">then Tab and Enter</span>
      </span>
      <input
        type="text"
        autoFocus
        autoComplete="off"
        spellCheck={false}
        value={guard.confirmation}
        onChange={(event) => guard.type(event.target.value)}
      />
    </label>
  );
}
