import type { RequestView } from "../api/generated";
import { spellInvisible } from "../text/invisible";
import { members } from "../text/json";
import { Select } from "../widgets/Select";

const LONGEST_QUOTED_VALUE = 48;

interface Props {
  request: RequestView;
  only: string | undefined;
  onChange: (only: string | undefined) => void;
}

/** Narrows a standing answer to the value of one argument. */
export function Scope({ request, only, onChange }: Props) {
  const narrowings = Object.entries(members(request.arguments)).map(([name, value]) => {
    const quoted = JSON.stringify(value);
    const shown = quoted.length > LONGEST_QUOTED_VALUE ? "as shown above" : quoted;
    return [name, spellInvisible(`Only when ${name} is ${shown}`)] as const;
  });
  return (
    <Select
      label="Which calls the answer covers"
      options={[["", spellInvisible(`Every ${request.action} by ${request.employee_name}`)], ...narrowings]}
      value={only ?? ""}
      onChange={(name) => onChange(name || undefined)}
    />
  );
}
