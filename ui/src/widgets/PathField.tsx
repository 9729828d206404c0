import type { ComponentProps } from "react";
import { useAction } from "../api/useAction";
import { FailureNote } from "./FailureNote";
import { Field } from "./Field";

interface Props extends ComponentProps<typeof Field> {
  /** Shows one of the system's dialogs. */
  pick: () => Promise<string | null>;
}

export function PathField({ pick, ...field }: Props) {
  const { run, failure } = useAction();

  async function browse() {
    const path = await pick();
    if (path !== null) field.onChange(path);
  }

  return (
    <>
      <Field {...field}>
        <button type="button" onClick={() => run(browse)}>
          Browse
        </button>
      </Field>
      <FailureNote failure={failure} />
    </>
  );
}
