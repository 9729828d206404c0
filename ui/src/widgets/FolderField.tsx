import type { ComponentProps } from "react";
import { pickFolder } from "../api/client";
import { useAction } from "../api/useAction";
import { FailureNote } from "./FailureNote";
import { Field } from "./Field";

export function FolderField(props: ComponentProps<typeof Field>) {
  const { run, failure } = useAction();

  async function browse() {
    const folder = await pickFolder();
    if (folder !== null) props.onChange(folder);
  }

  return (
    <>
      <Field {...props}>
        <button type="button" onClick={() => run(browse)}>
          Browse
        </button>
      </Field>
      <FailureNote failure={failure} />
    </>
  );
}
