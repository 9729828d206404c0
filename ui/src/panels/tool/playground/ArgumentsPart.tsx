import { pretty } from "../../../text/json";
import { Check } from "../../../widgets/Check";
import { Part } from "../../../widgets/Part";
import { sketchOf, type Entry } from "./entry";
import { rowsFor, SchemaFields } from "./SchemaFields";
import type { Group } from "./shape";

export interface Draft {
  entry?: Entry;
  /** Written by hand, and sent in place of the form. */
  json?: string;
}

interface Props {
  form: Group;
  draft: Draft;
  onChange: (draft: Draft) => void;
}

export function ArgumentsPart({ form, draft: { entry, json }, onChange }: Props) {
  return (
    <Part title="Arguments">
      {json !== undefined ? (
        <textarea
          className="source"
          aria-label="The arguments as JSON"
          rows={rowsFor(json)}
          spellCheck={false}
          value={json}
          onChange={(event) => onChange({ entry, json: event.target.value })}
        />
      ) : form.members.length > 0 ? (
        <SchemaFields group={form} entry={entry} onChange={(changed) => onChange({ entry: changed })} />
      ) : (
        <p className="empty">This action names no arguments.</p>
      )}
      <Check
        role="switch"
        checked={json !== undefined}
        onChange={(on) => onChange({ entry, json: on ? pretty(sketchOf(form, entry)) : undefined })}
      >
        Write them as JSON
      </Check>
    </Part>
  );
}
