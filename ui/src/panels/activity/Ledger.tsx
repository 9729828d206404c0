import { useState } from "react";
import { command } from "../../api/client";
import type { JsonValue, LedgerEntry } from "../../api/generated";
import { useAction } from "../../api/useAction";
import { spellInvisible } from "../../text/invisible";
import { members } from "../../text/json";
import { moment } from "../../text/time";
import { Arguments, hasArguments } from "../../widgets/Arguments";
import { Badge } from "../../widgets/Badge";
import { FailureNote } from "../../widgets/FailureNote";
import { Literal } from "../../widgets/Literal";
import { StatusBadge } from "../../widgets/StatusBadge";
import { nameOf, useDesk } from "../desk";

const GIST_CHARS = 120;

export function Ledger({ entries, empty }: { entries: LedgerEntry[]; empty: string }) {
  if (entries.length === 0) return <p className="empty">{empty}</p>;
  return (
    <ol className="list ledger">
      {entries.map((entry) => (
        <li key={entry.seq}>{entry.kind === "call" ? <Call entry={entry} /> : <Decision entry={entry} />}</li>
      ))}
    </ol>
  );
}

function Decision({ entry }: { entry: LedgerEntry }) {
  return (
    <p className="decision small">
      <time className="muted" dateTime={entry.at}>
        {moment(entry.at)}
      </time>
      <Literal text={entry.message} />
    </p>
  );
}

function Call({ entry }: { entry: LedgerEntry }) {
  const { office, post } = useDesk();
  const { run, busy, failure } = useAction();
  const [open, setOpen] = useState(false);

  async function undo() {
    const { message } = await command("undo", { call_id: entry.call_id });
    post({ done: message });
  }

  return (
    <div className="stack">
      <div className="row">
        <button className="entry grow" aria-expanded={open} onClick={() => setOpen(!open)}>
          <time className="small muted" dateTime={entry.at}>
            {moment(entry.at)}
          </time>
          <span className="grow">
            <span className="line clipped">
              <strong>{entry.action}</strong> {gist(entry.arguments)}
            </span>
            <span className="line clipped small muted">
              {entry.employee_name} · {nameOf(office.tools, entry.tool)}
            </span>
          </span>
          {entry.undo === "undone" ? <Badge tone="plain">Undone</Badge> : <StatusBadge status={entry.status} />}
        </button>
        {entry.undo === "ready" && (
          <button aria-disabled={busy} onClick={() => run(undo)}>
            Undo
          </button>
        )}
      </div>
      <FailureNote failure={failure} />
      {open && <CallDetails entry={entry} />}
    </div>
  );
}

/** The one argument that best tells calls apart in a list. */
function gist(args: JsonValue): string {
  const named = members(args);
  const texts = [named.path, named.source, named.title, ...Object.values(named)];
  return spellInvisible(texts.find((value) => typeof value === "string")?.slice(0, GIST_CHARS) ?? "");
}

function CallDetails({ entry }: { entry: LedgerEntry }) {
  return (
    <>
      <p>
        <Literal text={entry.message} />
      </p>
      {hasArguments(entry.arguments) && <Arguments value={entry.arguments} />}
      {entry.undo === "dropped" && <p className="small">Too old to undo: its copy made room for newer changes.</p>}
      <p className="small muted">
        {[entry.risk && `Risk: ${entry.risk}`, entry.code, `Call ${entry.call_id}`].filter(Boolean).join(" · ")}
      </p>
    </>
  );
}
