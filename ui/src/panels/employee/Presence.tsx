import type { EmployeeView } from "../../api/generated";
import { Badge } from "../../widgets/Badge";

export function Presence({ employee }: { employee: EmployeeView }) {
  if (employee.problem) return <Badge tone="bad">Broken</Badge>;
  if (employee.hosted) return <Badge tone="plain">{employee.founder ? "Founder" : "Hosted"}</Badge>;
  return employee.connected ? <Badge tone="good">Connected</Badge> : <Badge tone="plain">Away</Badge>;
}
