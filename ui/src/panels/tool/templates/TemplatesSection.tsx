import { useState } from "react";
import { command } from "../../../api/client";
import type { TemplateView } from "../../../api/generated";
import { Badge } from "../../../widgets/Badge";
import { Literal } from "../../../widgets/Literal";
import { useDesk } from "../../desk";
import type { SectionProps } from "../sections";
import { TemplateEditor, type Opened } from "./TemplateEditor";

const STARTER = `---
name: Welcome
description: When to use it.
variables:
  - {name: name, label: Their name}
---
Hello {{name}},
`;

export function TemplatesSection({ section: { templates }, tool }: SectionProps<"templates">) {
  const { confirm, attempt } = useDesk();
  const [opened, setOpened] = useState<Opened>();

  if (opened) {
    const taken = templates.map(({ filename }) => filename);
    return <TemplateEditor tool={tool.id} opened={opened} taken={taken} onClose={() => setOpened(undefined)} />;
  }

  async function edit({ filename }: TemplateView) {
    const { text } = await command("templates_show", { tool: tool.id, filename });
    setOpened({ filename, text });
  }

  async function remove({ filename }: TemplateView) {
    const sure = await confirm({
      title: `Remove ${filename}?`,
      text: "Your file is deleted. If Toolroom ships a template of that name, that one comes back.",
      yes: "Remove",
      final: true,
    });
    if (sure) attempt(command("templates_remove", { tool: tool.id, filename }), `${filename} is removed.`);
  }

  return (
    <>
      {templates.length === 0 && <p className="empty">A template is a text with slots, which agents fill in.</p>}
      <ul className="list">
        {templates.map((template) => (
          <li key={template.filename} className="row">
            <span className="grow">
              <strong>
                <Literal text={template.name} />
              </strong>{" "}
              {template.problem && <Badge tone="bad">Broken</Badge>}
              <span className="line small muted">
                <Literal text={template.problem ?? template.description} />
              </span>
            </span>
            {!template.shipped && (
              <button aria-label={`Remove ${template.filename}`} onClick={() => void remove(template)}>
                Remove…
              </button>
            )}
            <button aria-label={`Open ${template.filename}`} onClick={() => attempt(edit(template))}>
              Open
            </button>
          </li>
        ))}
      </ul>
      <div className="row">
        <button onClick={() => setOpened({ text: STARTER })}>New template…</button>
      </div>
    </>
  );
}
