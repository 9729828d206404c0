import type { JsonValue } from "../api/generated";
import { members, pretty } from "../text/json";
import { Literal } from "./Literal";

export function hasArguments(value: JsonValue): boolean {
  return value !== null && JSON.stringify(value) !== "{}";
}

/** A call's arguments, whole. Strings are shown as they read, not as JSON escapes them. */
export function Arguments({ value }: { value: JsonValue }) {
  const named = Object.entries(members(value));
  const rows = named.length > 0 ? named : [["value", value] as const];
  return (
    <dl className="arguments well">
      {rows.map(([name, argument]) => (
        <div key={name}>
          <dt>
            <Literal text={name} />
          </dt>
          <dd>
            <Literal text={typeof argument === "string" && argument.trim() ? argument : pretty(argument)} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
