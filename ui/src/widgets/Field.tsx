import { useId, type ComponentProps, type ReactNode } from "react";

interface Props extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  help?: string;
  value: string;
  onChange: (value: string) => void;
  /** Stands beside the input: a unit or a button. */
  children?: ReactNode;
}

export function Field({ label, help, onChange, children, ...input }: Props) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div className="row">
        <input
          id={id}
          aria-describedby={help && `${id}-help`}
          autoComplete="off"
          spellCheck={false}
          onChange={(event) => onChange(event.target.value)}
          {...input}
        />
        {children}
      </div>
      {help && (
        <p id={`${id}-help`} className="small muted">
          {help}
        </p>
      )}
    </div>
  );
}
