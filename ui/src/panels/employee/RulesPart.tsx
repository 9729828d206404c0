import { command } from "../../api/client";
import type { Effect, EmployeeView, Rule } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { moment } from "../../text/time";
import { Badge, type Tone } from "../../widgets/Badge";
import { Literal } from "../../widgets/Literal";
import { Loaded } from "../../widgets/Loaded";
import { Part } from "../../widgets/Part";
import { nameOf, useDesk } from "../desk";

const EFFECTS: Record<Effect, [Tone, string]> = {
  always: ["good", "Allow"],
  ask: ["wait", "Ask"],
  never: ["bad", "Never"],
};

export function RulesPart({ employee }: { employee: EmployeeView }) {
  const query = useQuery("rules_list", { employee: employee.id });
  return (
    <Part title="Rules">
      <Loaded query={query}>
        {(rules) =>
          rules.length === 0 ? (
            <p className="empty">
              Every destructive call asks you. Answer one with "For an hour", "Always" or "Never" to make a rule.
            </p>
          ) : (
            <ul className="list">
              {rules.map((rule) => (
                <RuleRow key={rule.id} rule={rule} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Part>
  );
}

function RuleRow({ rule }: { rule: Rule }) {
  const { office, attempt } = useDesk();
  const [tone, effect] = EFFECTS[rule.effect];
  const subject = `${nameOf(office.tools, rule.tool)}: ${rule.action}`;
  const scope = rule.only ? `when ${rule.only.argument} is ${JSON.stringify(rule.only.value)}` : "with any arguments";
  return (
    <li className="row">
      <Badge tone={tone}>{effect}</Badge>
      <span className="grow">
        {subject}
        <span className="line small muted">
          <Literal text={scope} />
          {rule.expires_at && `, until ${moment(rule.expires_at)}`}
        </span>
      </span>
      <button
        aria-label={`Remove the rule for ${subject}`}
        onClick={() => attempt(command("rules_remove", { id: rule.id }), "The rule is removed.")}
      >
        Remove
      </button>
    </li>
  );
}
