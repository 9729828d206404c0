import { useEffect, useRef } from "react";
import type { ToolView } from "../../../api/generated";
import { useAction } from "../../../api/useAction";
import { count } from "../../../text/count";
import { FailureNote } from "../../../widgets/FailureNote";
import { Literal } from "../../../widgets/Literal";
import { Part } from "../../../widgets/Part";

interface Props {
  tool: ToolView;
  onAccept: () => Promise<void>;
  onBack: () => void;
}

/** What a tool's manifest lets it do, for the CEO to accept. */
export function Review({ tool, onAccept, onBack }: Props) {
  const { run, busy, failure } = useAction();
  // The button that led here is gone, and focus must not fall to the one that accepts.
  const summary = useRef<HTMLParagraphElement>(null);
  useEffect(() => summary.current?.focus(), []);
  const unasked = tool.actions.filter(({ risk }) => risk !== "destructive").length;
  return (
    <Part title="What it declares">
      <p ref={summary} tabIndex={-1}>
        <strong>
          <Literal text={tool.name} />
        </strong>{" "}
        has {count(tool.actions.length, "action")}, of which {unasked} would run without asking you.
      </p>
      <ul className="well lines declares" tabIndex={0}>
        {tool.declares?.map((sentence, index) => (
          <li key={index}>
            <Literal text={sentence} />
          </li>
        ))}
      </ul>
      <FailureNote failure={failure} />
      <div className="row spread">
        <button onClick={onBack}>Back</button>
        <button className="primary" aria-disabled={busy} onClick={() => run(onAccept)}>
          Accept and add
        </button>
      </div>
    </Part>
  );
}
