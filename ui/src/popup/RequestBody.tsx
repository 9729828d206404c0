import type { RequestKind, RequestView } from "../api/generated";
import { Arguments, hasArguments } from "../widgets/Arguments";
import { Literal } from "../widgets/Literal";
import { Part } from "../widgets/Part";
import { PreviewPart } from "./PreviewPart";

const ORIGIN: Record<RequestKind, string> = {
  approval: "A call that waits for your approval",
  access: "A request for a tool",
  folder: "A request to work in a folder",
  command: "A command typed in a terminal. Approve it only if you typed it.",
  change: "A file edited by hand. Approve it only if you edited it.",
};

export function RequestBody({ request }: { request: RequestView }) {
  const facts = {
    // Nobody knows who typed a command: its employee is only the one it concerns.
    [request.kind === "command" ? "For" : "Who"]: request.employee && `${request.employee_name} (${request.employee})`,
    What: [request.tool, request.action].filter(Boolean).join(": "),
    // For access, the reason describes the tool, and the agent's own is among the arguments.
    [request.kind === "access" ? "About" : "Why"]: request.reason,
  };
  // It can take focus so that the keyboard can scroll it.
  return (
    <main className="request" tabIndex={0}>
      <hgroup>
        <p className="small muted">{ORIGIN[request.kind]}</p>
        <h2>
          <Literal text={request.title} />
        </h2>
      </hgroup>
      <dl className="facts">
        {Object.entries(facts)
          .filter(([, fact]) => fact)
          .map(([name, fact]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>
                <Literal text={fact} />
              </dd>
            </div>
          ))}
      </dl>
      {hasArguments(request.arguments) && (
        <Part title="Arguments">
          <Arguments value={request.arguments} />
        </Part>
      )}
      {request.preview && <PreviewPart preview={request.preview} />}
    </main>
  );
}
