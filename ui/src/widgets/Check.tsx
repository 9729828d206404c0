import type { ReactNode } from "react";

interface Props {
  checked: boolean;
  onChange: (checked: boolean) => void;
  /** A switch takes effect at once; a plain box waits for its form. */
  role?: "switch";
  children: ReactNode;
}

export function Check({ checked, onChange, role, children }: Props) {
  return (
    <label className="check">
      <input type="checkbox" role={role} checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {children}
    </label>
  );
}
