import { useState, type SubmitEvent } from "react";
import { command, pickDocument, pickFolder } from "../../../api/client";
import type { Outline, ToolView } from "../../../api/generated";
import { useAction } from "../../../api/useAction";
import { count } from "../../../text/count";
import { Choice } from "../../../widgets/Choice";
import { FailureNote } from "../../../widgets/FailureNote";
import { Field } from "../../../widgets/Field";
import { FormButtons } from "../../../widgets/FormButtons";
import { PathField } from "../../../widgets/PathField";
import { useDesk } from "../../desk";
import { PageHeader } from "../../PageHeader";
import { OperationPicker } from "./OperationPicker";
import { Review } from "./Review";

const ORIGINS = { folder: "A folder", document: "An OpenAPI document" };
type Origin = keyof typeof ORIGINS;

const PATHS = {
  folder: {
    label: "Folder",
    help: "A folder with a tool.yaml. If that names no type, the tool is reference material: agents can list and read its files.",
    pick: pickFolder,
  },
  document: { label: "Document", help: "OpenAPI 3, as a JSON or YAML file.", pick: pickDocument },
};

export function AddToolPage() {
  const [origin, setOrigin] = useState<Origin>("folder");
  return (
    <>
      <PageHeader title="Add a tool" detail="Toolroom keeps its own copy" />
      <Choice label="Where it comes from" options={ORIGINS} value={origin} onChange={setOrigin} />
      <Intake key={origin} origin={origin} />
    </>
  );
}

/** A document is read and picked from. A tool that declares anything is reviewed. Then it is added. */
function Intake({ origin }: { origin: Origin }) {
  const { open, post } = useDesk();
  const { run, busy, failure } = useAction();
  const [path, setPath] = useState("");
  const [id, setId] = useState("");
  const [read, setRead] = useState<{ path: string; outline: Outline }>();
  const [operations, setOperations] = useState<string[]>([]);
  const [review, setReview] = useState<{ tool: ToolView; accept: () => Promise<void> }>();
  const outline = read?.path === path ? read.outline : undefined;
  const unread = origin === "document" && !outline;

  async function readDocument() {
    setRead({ path, outline: await command("tools_operations", { path }) });
    setOperations([]);
  }

  async function check() {
    if (outline && operations.length === 0) throw new Error("Pick at least one operation.");
    const intake = { path, id: id.trim() || undefined, operations };
    async function accept() {
      const added = await command("tools_add", { ...intake, yes: true });
      post({ done: `${added.name} is on the shelves.` });
      open({ kind: "tool", id: added.id });
    }
    const tool = await command("tools_check", intake);
    if (tool.declares?.length) setReview({ tool, accept });
    else await accept();
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    run(unread ? readDocument : check);
  }

  if (review) return <Review tool={review.tool} onAccept={review.accept} onBack={() => setReview(undefined)} />;

  const next = outline ? `Review ${count(operations.length, "operation")}` : "Add";
  return (
    <form className="stack loose" onSubmit={submit}>
      <PathField {...PATHS[origin]} required value={path} onChange={setPath} />
      {outline && <OperationPicker outline={outline} picked={operations} onChange={setOperations} />}
      {!unread && (
        <Field
          label="Id (optional)"
          help={outline ? undefined : "A new id adds the same tool a second time."}
          placeholder={outline?.id}
          value={id}
          onChange={setId}
        />
      )}
      <FailureNote failure={failure} />
      <FormButtons
        yes={busy ? "Reading…" : unread ? "Read it" : next}
        busy={busy}
        onCancel={() => open({ kind: "tools" })}
      />
    </form>
  );
}
