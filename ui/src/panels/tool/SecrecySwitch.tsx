import { command } from "../../api/client";
import type { VariableView } from "../../api/generated";
import { Check } from "../../widgets/Check";
import { useDesk } from "../desk";

export function SecrecySwitch({ tool, variable }: { tool: string; variable: VariableView }) {
  const { confirm, attempt } = useDesk();
  const { name, secret, source } = variable;
  // The host holds a variable that has a default to be plain, whatever it is marked.
  if (source === "default") return null;

  async function mark(on: boolean) {
    // What is sealed stays a secret, so it has to go for the variable to be plain.
    if (!on && source === "vault") {
      const sure = await confirm({
        title: `Make ${name} a plain setting?`,
        text: "Toolroom never shows a sealed value, so it forgets this one. You then type it again.",
        yes: "Make it plain",
        final: true,
      });
      if (!sure) return;
      await command("config_unset", { tool, name });
    }
    await command("config_mark", { tool, name, secrecy: on ? "secret" : "plain" });
  }

  return (
    <Check role="switch" checked={secret} onChange={(on) => attempt(mark(on))}>
      Keep {name} secret
    </Check>
  );
}
