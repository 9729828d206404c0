import { useEffect, useRef, useState, type SubmitEvent } from "react";
import { command } from "../../../api/client";
import { useAction } from "../../../api/useAction";
import { useQuery, useSteady } from "../../../api/useQuery";
import { FailureNote } from "../../../widgets/FailureNote";
import { Field } from "../../../widgets/Field";
import { FormButtons } from "../../../widgets/FormButtons";
import { Loaded } from "../../../widgets/Loaded";
import { useDesk } from "../../desk";
import { TemplateTrial } from "./TemplateTrial";

export interface Opened {
  /** None for a new template. */
  filename?: string;
  text: string;
}

interface Props {
  tool: string;
  opened: Opened;
  /** The file names that a new template must not overwrite. */
  taken: string[];
  onClose: () => void;
}

export function TemplateEditor({ tool, opened, taken, onClose }: Props) {
  const { post } = useDesk();
  const { run, busy, failure } = useAction();
  const [text, setText] = useState(opened.text);
  const [name, setName] = useState("");
  const isNew = opened.filename === undefined;
  const filename = opened.filename ?? `${name.trim().replace(/\.md$/i, "") || "new"}.md`;
  const draft = useSteady(useQuery("templates_show", { tool, filename, draft: text }));
  // It is much taller than the list that it replaces.
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    form.current?.closest("section")?.scrollIntoView();
  }, []);

  function save(event: SubmitEvent) {
    event.preventDefault();
    run(async () => {
      if (isNew && taken.includes(filename)) throw new Error(`There is a template ${filename} already.`);
      await command("templates_save", { tool, filename, text });
      post({ done: `${filename} is saved.` });
      onClose();
    });
  }

  return (
    <>
      <form ref={form} className="stack" onSubmit={save}>
        {isNew && (
          <Field label="File name" placeholder="welcome.md" autoFocus required value={name} onChange={setName} />
        )}
        <label className="field">
          <strong>{isNew ? "Text" : `Text of ${filename}`}</strong>
          <textarea
            className="source"
            rows={14}
            autoFocus={!isNew}
            spellCheck={false}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        </label>
        <FailureNote failure={failure} />
        <FormButtons yes="Save" busy={busy} onCancel={onClose} />
      </form>
      <Loaded query={draft}>
        {(template) => <TemplateTrial tool={tool} filename={filename} template={template} />}
      </Loaded>
    </>
  );
}
