import { useState } from "react";
import { useAction } from "../api/useAction";
import { FailureNote } from "./FailureNote";

/** Text to paste somewhere else. */
export function Snippet({ caption, text }: { caption: string; text: string }) {
  const { run, failure } = useAction();
  const [copied, setCopied] = useState<string>();

  async function copy() {
    await navigator.clipboard.writeText(text);
    setCopied(text);
  }

  return (
    <figure className="snippet stack">
      <figcaption className="row">
        <span className="grow small muted">{caption}</span>
        <button type="button" aria-live="polite" onClick={() => run(copy)} onBlur={() => setCopied(undefined)}>
          {copied === text ? "Copied" : "Copy"}
        </button>
      </figcaption>
      <pre className="well">{text}</pre>
      <FailureNote failure={failure} />
    </figure>
  );
}
