import type { Definition, Section } from "../../api/generated";

export type Sandbox = Extract<Section, { type: "sandbox" }>;

/** Only a tool that runs programs has one. */
export function sandboxOf(definition: Definition | undefined): Sandbox | undefined {
  return definition?.sections.find((section) => section.type === "sandbox");
}

/** A tool that takes any variable needs a place to add its first. */
export function sectionsOf(definition: Definition): Section[] {
  const { sections } = definition;
  if (!sandboxOf(definition)?.takes_any_variable || sections.some(({ type }) => type === "env_vars")) return sections;
  const place = sections.findIndex(({ type }) => type === "access");
  const help = { credentials_help_text: "", credentials_help_url: "" };
  return [
    ...sections.slice(0, place),
    { type: "env_vars", title: "Settings", vars: [], ...help },
    ...sections.slice(place),
  ];
}
