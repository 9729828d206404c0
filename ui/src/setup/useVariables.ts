import { useState } from "react";
import { command } from "../api/client";
import type { VariableView } from "../api/generated";
import { changesOf, type Change, type Draft, type Drafts } from "./drafts";

export interface VariablesForm {
  drafts: Drafts;
  edit: (name: string, draft: Draft) => void;
  changed: boolean;
  /** Each field forgets what was typed once it is saved. One that is refused keeps it, to be mended. */
  save: () => Promise<void>;
}

export function useVariables(tool: string, variables: VariableView[]): VariablesForm {
  const [drafts, setDrafts] = useState<Drafts>(new Map());
  const changes = changesOf(variables, drafts);
  return {
    drafts,
    edit: (name, draft) => setDrafts((earlier) => new Map(earlier).set(name, draft)),
    changed: changes.length > 0,
    async save() {
      for (const change of changes) {
        await make(tool, change);
        setDrafts((earlier) => new Map([...earlier].filter(([name]) => name !== change.name)));
      }
    },
  };
}

function make(tool: string, change: Change) {
  const { name } = change;
  if (change.kind === "set") return command("config_set", { tool, name, value: change.value });
  return command(`config_${change.kind}`, { tool, name });
}
