import { useId } from "react";
import type { JsonValue } from "../../../api/generated";
import { spellInvisible } from "../../../text/invisible";
import { Literal } from "../../../widgets/Literal";
import { Select } from "../../../widgets/Select";
import { entriesOf, itemsOf, textOf, type Entry } from "./entry";
import type { Group, Member, Shape } from "./shape";

const FEWEST_ROWS = 3;
const MOST_ROWS = 14;

interface Bound {
  entry: Entry | undefined;
  onChange: (entry: Entry) => void;
}

/** `prefix` keeps the names of nested controls apart for a screen reader. */
export function SchemaFields({ group, prefix = "", entry, onChange }: Bound & { group: Group; prefix?: string }) {
  const entries = entriesOf(entry);
  return group.members.map((member) => (
    <MemberField
      key={member.name}
      member={member}
      path={prefix + spellInvisible(member.name)}
      entry={entries.get(member.name)}
      onChange={(changed) => onChange(new Map(entries).set(member.name, changed))}
    />
  ));
}

function MemberField({ member, ...bound }: Bound & { member: Member; path: string }) {
  const { name, shape, required, description, fallback } = member;
  const id = useId();
  const marks = [required && "required", kindOf(shape)].filter(Boolean).join(", ");
  return (
    <div className="field" role="group" aria-labelledby={id} aria-describedby={description && `${id}-help`}>
      <p id={id}>
        <strong>
          <Literal text={name} />
        </strong>{" "}
        <span className="small muted">{marks}</span>
      </p>
      {description && (
        <p id={`${id}-help`} className="small muted">
          {description}
        </p>
      )}
      <Control shape={shape} fallback={fallback} {...bound} />
    </div>
  );
}

function kindOf(shape: Shape): string {
  if (shape.kind === "number") return shape.whole ? "a whole number" : "a number";
  return shape.kind === "json" ? "as JSON" : "";
}

const worded = (value: JsonValue): string =>
  spellInvisible(typeof value === "string" && value ? value : JSON.stringify(value));

function Control({
  shape,
  path,
  fallback,
  entry,
  onChange,
}: Bound & { shape: Shape; path: string; fallback?: JsonValue }) {
  const text = textOf(entry);
  const placeholder = fallback === undefined || fallback === "" ? "" : `Default: ${worded(fallback)}`;
  switch (shape.kind) {
    case "group":
      return (
        <div className="nested stack">
          <SchemaFields group={shape} prefix={`${path}.`} entry={entry} onChange={onChange} />
        </div>
      );
    case "list":
      return <Items item={shape.item} path={path} entry={entry} onChange={onChange} />;
    case "choice": {
      const options = shape.options.map((option) => [JSON.stringify(option), worded(option)] as const);
      return (
        <Select label={path} options={[["", placeholder || "Not set"], ...options]} value={text} onChange={onChange} />
      );
    }
    default: {
      const box = { "aria-label": path, placeholder, value: text, autoComplete: "off", spellCheck: false };
      if (shape.kind === "number" || (shape.kind === "text" && !shape.long)) {
        return <input {...box} onChange={(event) => onChange(event.target.value)} />;
      }
      return (
        <textarea {...box} className="source" rows={rowsFor(text)} onChange={(event) => onChange(event.target.value)} />
      );
    }
  }
}

export const rowsFor = (text: string): number => Math.min(MOST_ROWS, Math.max(FEWEST_ROWS, text.split("\n").length));

function Items({ item, path, entry, onChange }: Bound & { item: Shape; path: string }) {
  const items = itemsOf(entry);
  return (
    <div className="stack">
      {items.map((typed, index) => (
        <div key={index} className="item row">
          <Control
            shape={item}
            path={`${path} ${index + 1}`}
            entry={typed}
            onChange={(changed) => onChange(items.with(index, changed))}
          />
          <button
            type="button"
            aria-label={`Remove ${path} ${index + 1}`}
            onClick={() => onChange(items.toSpliced(index, 1))}
          >
            Remove
          </button>
        </div>
      ))}
      <div className="row">
        <button type="button" aria-label={`Add to ${path}`} onClick={() => onChange([...items, ""])}>
          Add an item
        </button>
      </div>
    </div>
  );
}
