import { command } from "../../api/client";
import type { Failure, ToolView } from "../../api/generated";
import { Badge } from "../../widgets/Badge";
import { Check } from "../../widgets/Check";
import { Facts } from "../../widgets/Facts";
import { Mend } from "../../widgets/Mend";
import { useDesk } from "../desk";
import type { Sandbox } from "./definition";
import type { SectionProps } from "./sections";

export function SandboxSection({ section, tool }: SectionProps<"sandbox">) {
  const packages = section.packages && (section.packages.join("\n") || "None");
  return (
    <>
      {section.lack ? (
        <Lack lack={section.lack} unconfined={section.unconfined} tool={tool} />
      ) : (
        <div className="row">
          <p className="grow">Its programs get this, and nothing else.</p>
          <Badge tone="good">Confined</Badge>
        </div>
      )}
      <Facts facts={{ ...(section.lack ? {} : boundsOf(section)), Packages: packages ?? "" }} />
    </>
  );
}

function boundsOf({ read, write, hosts, direct_network, memory_mb, processes }: Sandbox) {
  const unlisted = `You are asked about ${hosts.length > 0 ? "any other" : "each new"} host.`;
  return {
    Reads: ["The system's programs, your toolchains and its own folder", ...read].join("\n"),
    "Reads and changes": ["The caller's workspace and a temporary folder", ...write].join("\n"),
    Reaches: direct_network ? "Any host, directly and without asking you" : [...hosts, unlisted].join("\n"),
    Limits: `${memory_mb} MB of memory, ${processes} processes`,
  };
}

function Lack({ lack, unconfined, tool }: { lack: Failure; unconfined: boolean; tool: ToolView }) {
  const { confirm, attempt } = useDesk();

  async function unconfine() {
    const sure = await confirm({
      title: `Run ${tool.name} with no sandbox?`,
      text: "Its programs could read and change all that you can, your keys included, and reach any host. Say yes only if you trust its code and everyone who holds it.",
      yes: "Run with no sandbox",
      final: true,
    });
    if (sure) attempt(command("tools_unconfine", { tool: tool.id }), `${tool.name} runs with no sandbox.`);
  }

  const confine = () => attempt(command("tools_confine", { tool: tool.id }), `${tool.name} runs only in a sandbox.`);

  return (
    <>
      <div className="row">
        <p className="grow">
          {unconfined ? "Its programs can do all that you can." : "It does not run without your consent."}
        </p>
        <Badge tone={unconfined ? "bad" : "wait"}>{unconfined ? "Unconfined" : "No sandbox"}</Badge>
      </div>
      <div className="note wait">
        <p>{lack.message}</p>
        {lack.hints.map((hint) => (
          <p key={hint} className="small">
            <Mend text={hint} />
          </p>
        ))}
        <p className="small">After a mend, run the doctor under Settings.</p>
      </div>
      <Check role="switch" checked={unconfined} onChange={(on) => (on ? void unconfine() : confine())}>
        Let it run with no sandbox
      </Check>
    </>
  );
}
