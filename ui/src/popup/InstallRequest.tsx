import { command } from "../api/client";
import type { RequestView } from "../api/generated";
import { useAction } from "../api/useAction";
import { count } from "../text/count";
import { FailureNote } from "../widgets/FailureNote";
import { Lines } from "../widgets/Lines";
import { Part } from "../widgets/Part";
import { Answer } from "./Answer";
import { RequestBody } from "./RequestBody";

export function InstallRequest({ request }: { request: RequestView }) {
  const { run, busy, failure } = useAction();
  const { packages } = request.arguments as { packages: string[] };
  const install = () => command("requests_approve", { id: request.id, term: "once" });
  return (
    <>
      <RequestBody request={request}>
        <Part title="Packages">
          <Lines className="well lines" lines={packages} />
        </Part>
        <p className="small muted">
          They go into this tool's own environment, and can do whatever the tool can. Check each name: anyone can
          publish a package under one that looks familiar.
        </p>
      </RequestBody>
      <Answer
        request={request}
        yes={`Install ${count(packages.length, "package")}`}
        busy={busy}
        onYes={() => run(install)}
      >
        <FailureNote failure={failure} />
      </Answer>
    </>
  );
}
