import { asFailure, command } from "../../api/client";
import type { ToolView } from "../../api/generated";
import { useAction } from "../../api/useAction";
import { spellInvisible } from "../../text/invisible";
import { Literal } from "../../widgets/Literal";
import { useDesk } from "../desk";
import type { Sandbox } from "./definition";

/** For a Python tool that is not installed, or is broken, as by an install that failed. */
export function InstallOffer({ tool, sandbox }: { tool: ToolView; sandbox: Sandbox }) {
  const { confirm, post, installs } = useDesk();
  const { run, busy } = useAction();
  const packages = sandbox.packages ?? [];

  // The host reads the code anew, so only its refusal names what a yes would install.
  async function install() {
    try {
      await command("tools_install", { tool: tool.id, yes: false });
    } catch (thrown) {
      const { code, message } = asFailure(thrown);
      if (code !== "not_accepted") throw thrown;
      const sure = await confirm({
        title: `Install packages for ${tool.name}?`,
        text: `${spellInvisible(message)}\n\nThey run as part of the tool, and can do whatever it can.`,
        yes: "Install",
      });
      if (!sure) return;
      await command("tools_install", { tool: tool.id, yes: true });
    }
    post({ done: `${tool.name} is installed.` });
  }

  // The install outlives this offer, which leaves the page as the tool's state changes.
  const report = (thrown: unknown) => post({ failure: asFailure(thrown) });

  if (installs.has(tool.id)) return null;
  if (sandbox.lack && !sandbox.unconfined) {
    return <p className="note wait">It cannot be installed, since there is no sandbox here. See Sandbox, below.</p>;
  }
  const button = (label: string) => (
    <button className="primary" aria-disabled={busy} onClick={() => run(() => install().catch(report))}>
      {label}
    </button>
  );
  if (tool.problem) return <div className="row end">{button("Install again")}</div>;
  return (
    <div className="offer note wait row">
      <p className="grow">
        It is not installed yet
        {packages.length > 0 && (
          <>
            , and needs <Literal text={packages.join(", ")} />
          </>
        )}
        .
      </p>
      {button(packages.length > 0 ? "Install…" : "Install")}
    </div>
  );
}
