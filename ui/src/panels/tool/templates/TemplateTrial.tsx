import { useState } from "react";
import type { TemplateText } from "../../../api/generated";
import { useQuery, useSteady } from "../../../api/useQuery";
import { Field } from "../../../widgets/Field";
import { Literal } from "../../../widgets/Literal";
import { Loaded } from "../../../widgets/Loaded";

/** A template filled in as it is typed, or its fault. A slot with no value shows its label. */
export function TemplateTrial({
  tool,
  filename,
  template,
}: {
  tool: string;
  filename: string;
  template: TemplateText;
}) {
  const [typed, setTyped] = useState(new Map<string, string>());
  const slots = template.slots.map((slot) => ({
    name: slot.name,
    label: slot.label ?? slot.name,
    fallback: slot.default,
    value: typed.get(slot.name) ?? "",
  }));
  const values = slots.map(({ name, label, fallback, value }): [string, string] => [
    name,
    value || (fallback ?? `[${label}]`),
  ]);
  const rendered = useSteady(useQuery("templates_render", { tool, filename, values, draft: template.text }));

  return (
    <div className="trial stack" role="group" aria-label="Try it out">
      <strong>Try it out</strong>
      {slots.map(({ name, label, fallback, value }) => (
        <Field
          key={name}
          label={label}
          placeholder={fallback ?? ""}
          value={value}
          onChange={(text) => setTyped(new Map(typed).set(name, text))}
        />
      ))}
      <Loaded query={rendered}>
        {({ subject, body }) => (
          <pre className="well">
            <Literal text={subject === null ? body : `Subject: ${subject}\n\n${body}`} />
          </pre>
        )}
      </Loaded>
    </div>
  );
}
