import type { VariableView } from "../api/generated";

/** What a variable's controls hold. A stored secret is never among it. */
export interface Draft {
  text: string;
  /** Whether it is to come from the app's environment. */
  inherit: boolean;
}

export type Drafts = ReadonlyMap<string, Draft>;

export type Change = { name: string } & ({ kind: "set"; value: string } | { kind: "inherit" | "unset" });

export const isMissing = (variable: VariableView): boolean => variable.required && !variable.is_set;

export function draftOf(variable: VariableView, drafts: Drafts): Draft {
  return drafts.get(variable.name) ?? { text: variable.value, inherit: variable.source === "environment" };
}

/**
 * In the order to make them. A waiting call runs as soon as nothing is missing, so what is missing
 * comes last, and an address comes before the key that is sent to it.
 */
export function changesOf(variables: VariableView[], drafts: Drafts): Change[] {
  const rank = (variable: VariableView) => 2 * Number(isMissing(variable)) + Number(variable.secret);
  return [...variables]
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((variable) => changeOf(variable, draftOf(variable, drafts)) ?? []);
}

function changeOf({ name, source, secret, value }: VariableView, { text, inherit }: Draft): Change | undefined {
  if (inherit) return source === "environment" ? undefined : { name, kind: "inherit" };
  if (text.trim()) return text === value ? undefined : { name, kind: "set", value: text };
  // A secret's field is empty to begin with, so there that means "keep it".
  return source === "environment" || (source === "setting" && !secret) ? { name, kind: "unset" } : undefined;
}
