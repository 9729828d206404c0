import { useEffect, useId, useRef, type KeyboardEvent } from "react";
import type { RequestKind, RequestView } from "../../api/generated";
import { moment } from "../../text/time";
import { keepInSight, moveCursor } from "../../widgets/cursor";
import { chordOf } from "../../widgets/keys";
import { Literal } from "../../widgets/Literal";
import { isFocusLost } from "../frame/focus";
import { gistOf, LONGEST_GIST } from "../tasks/steps";

const KINDS: Record<RequestKind, string> = {
  approval: "Approval",
  access: "Access",
  folder: "Folder",
  sign_in: "Sign-in",
  missing_key: "Missing key",
  host: "New host",
  unconfined: "No sandbox",
  install: "Install",
  review: "Review",
  command: "Command",
  change: "Hand edit",
};

interface Props {
  requests: RequestView[];
  chosen: RequestView;
  onChoose: (request: RequestView) => void;
  onEnter: () => void;
}

export function RequestList({ requests, chosen, onChoose, onEnter }: Props) {
  const id = useId();
  const list = useRef<HTMLUListElement>(null);

  // It takes the focus from the page's heading, and from the buttons of a request that has been answered.
  useEffect(() => {
    if (isFocusLost() || document.activeElement?.matches(".page-header h2")) list.current?.focus();
  }, [chosen.id]);

  function onKey(event: KeyboardEvent) {
    const ends: Partial<Record<string, number>> = { Home: 0, End: requests.length - 1 };
    const to = requests[ends[event.key] ?? moveCursor(event.key, requests.indexOf(chosen), requests.length) ?? NaN];
    if (to) onChoose(to);
    else if (chordOf(event) === "Enter") onEnter();
    else return;
    event.preventDefault();
  }

  return (
    <ul
      ref={list}
      role="listbox"
      aria-label="Requests"
      aria-activedescendant={`${id}-${chosen.id}`}
      tabIndex={0}
      onKeyDown={onKey}
    >
      {requests.map((request) => (
        <li
          key={request.id}
          id={`${id}-${request.id}`}
          ref={request === chosen ? keepInSight : undefined}
          role="option"
          aria-selected={request === chosen}
          onClick={() => onChoose(request)}
        >
          <span className="row spread small muted">
            <span className="kind">{KINDS[request.kind]}</span>
            <time dateTime={request.created_at}>{moment(request.created_at)}</time>
          </span>
          <Literal text={request.title} />
          <span className="gist line clipped small muted">
            <Literal text={request.preview?.title.slice(0, LONGEST_GIST) ?? gistOf(request)} />
          </span>
        </li>
      ))}
    </ul>
  );
}
