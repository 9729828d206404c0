import { useAction } from "../api/useAction";
import { CopyButton } from "./CopyButton";
import { FailureNote } from "./FailureNote";

/** Text to paste somewhere else. */
export function Snippet({ caption, text }: { caption: string; text: string }) {
  const copying = useAction();
  return (
    <figure className="snippet stack">
      <figcaption className="row">
        <span className="grow small muted">{caption}</span>
        <CopyButton text={text} label="Copy" action={copying} />
      </figcaption>
      <pre className="well">{text}</pre>
      <FailureNote failure={copying.failure} />
    </figure>
  );
}
