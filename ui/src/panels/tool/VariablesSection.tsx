import { CredentialsHelp } from "../../setup/CredentialsHelp";
import { useVariables } from "../../setup/useVariables";
import type { SectionProps } from "./sections";
import { VariablesEditor } from "./VariablesEditor";

export function VariablesSection({ section, tool }: SectionProps<"env_vars">) {
  const form = useVariables(tool.id, section.vars);
  return (
    <>
      <CredentialsHelp section={section} />
      <VariablesEditor tool={tool} vars={section.vars} form={form} />
    </>
  );
}
