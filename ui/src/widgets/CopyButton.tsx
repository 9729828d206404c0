import { useState } from "react";
import type { Action } from "../api/useAction";

/** The caller shows the failure of `action`. */
export function CopyButton({ text, label, action }: { text: string; label: string; action: Action }) {
  const [copied, setCopied] = useState<string>();

  async function copy() {
    await navigator.clipboard.writeText(text);
    setCopied(text);
  }

  return (
    <button type="button" aria-live="polite" onClick={() => action.run(copy)} onBlur={() => setCopied(undefined)}>
      {copied === text ? "Copied" : label}
    </button>
  );
}
