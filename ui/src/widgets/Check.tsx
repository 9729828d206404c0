import type { ReactNode } from "react";

interface Props {
  checked: boolean;
  onChange: (checked: boolean) => void;
  /** A switch takes effect at once; a plain box waits for its form. */
  role?: "switch";
  disabled?: boolean;
  children: ReactNode;
}

export function Check({ checked, onChange, role, disabled, children }: Props) {
  return (
    <label className="check">
      <input
        type="checkbox"
        role={role}
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.target.checked)}
      />
      {children}
    </label>
  );
}
