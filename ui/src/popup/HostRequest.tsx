import { useState } from "react";
import { command } from "../api/client";
import type { RequestView } from "../api/generated";
import { useAction } from "../api/useAction";
import { spellInvisible } from "../text/invisible";
import { Check } from "../widgets/Check";
import { FailureNote } from "../widgets/FailureNote";
import { Literal } from "../widgets/Literal";
import { Part } from "../widgets/Part";
import { Answer } from "./Answer";
import { askedHost } from "./hosts";
import { RequestBody } from "./RequestBody";

export function HostRequest({ request }: { request: RequestView }) {
  const { run, busy, failure } = useAction();
  const [anySite, setAnySite] = useState(false);
  const asked = askedHost(request);
  const keeper = asked.for_tool || asked.private ? "tool" : "employee";
  const allow = () => command("requests_approve", { id: request.id, term: "once", any_public_site: anySite });

  return (
    <>
      <RequestBody request={request} facts={{ Host: asked.host }}>
        {asked.private && (
          <p className="note wait">
            <strong>This host is not on the internet.</strong> It is on this computer or your own network, where
            routers, databases and admin pages often ask for no password. Allow it only if you know what runs there.
          </p>
        )}
        {!asked.for_tool && (
          <Part title="Address">
            <pre className="well">
              <Literal text={asked.url} />
            </pre>
          </Part>
        )}
        <p className="small muted">
          {asked.for_tool ? "Your answer, yes or no, is kept for this tool, whoever calls it. It" : "A yes"} stands
          until you remove it, under Allowed hosts on the {keeper}'s page.
        </p>
      </RequestBody>
      <Answer
        request={request}
        yes={anySite ? "Allow any public site" : "Allow this host"}
        busy={busy}
        onYes={() => run(allow)}
      >
        <FailureNote failure={failure} />
        {!asked.private && (
          <Check checked={anySite} onChange={setAnySite}>
            Let {spellInvisible(asked.for_tool ? `${request.tool} reach` : `${request.employee_name} visit`)} any public
            site without asking
          </Check>
        )}
      </Answer>
    </>
  );
}
