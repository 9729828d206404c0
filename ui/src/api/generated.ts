// Provisional: replaced by the output of the generator.
export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;
export type Failure = { code: string; message: string; hints: string[]; critical: boolean };
export type Risk = "read" | "write" | "destructive";
export type Status = "success" | "warning" | "cannot_verify" | "error" | "denied" | "pending" | "running";
export type Preview = { kind: "text"; title: string; text: string } | { kind: "list"; title: string; items: string[]; more: number } | { kind: "diff"; title: string; diff: string };
export type Level = "read_only" | "full";
export type Problem = { file: string; line: number | null; message: string; mend: string };
export type ToolState = "ready" | "needs_setup" | "needs_review" | "disabled" | "broken";
export type ActionView = { name: string; mcp_name: string; description: string; risk: Risk; input_schema: JsonValue };
/** `problem` is "file:line: message mend" as one text. */
export type ToolView = { id: string; name: string; description: string; category: string; state: ToolState; problem?: string; builtin: boolean; restricted: boolean; actions: ActionView[] };
export type Holding = { tool: string; level: Level };
/** A project folder that the employee's agent asked to work in, and the CEO's answer. */
export type FolderView = { path: string; allowed: boolean };
export type EmployeeView = { id: string; name: string; role: string; workspace: string; founder: boolean; hosted: boolean; connected: boolean; tools: Holding[]; folders: FolderView[]; problem?: string };
/** `problems` are faults of settings.yaml and of the HTTP port. */
export type Office = { employees: EmployeeView[]; tools: ToolView[]; problems: string[] };
export type Person = { id: string; name: string };
export type Holder = { id: string; name: string; level: Level };
export type Section =
  | { type: "access"; title: string; allowed_users: Person[]; allowed_roles: string[]; open_access: boolean; holders: Holder[] }
  | { type: "files"; title: string; files: string[] }
  | { type: "definition"; title: string; content: string }
  | { type: "actions"; title: string; actions: ActionView[] }
  | { type: "activity"; title: string; calls: LedgerEntry[] };
export type Definition = { id: string; name: string; description: string; folder: string; files: string[]; has_icon: boolean; sections: Section[] };
/** approval: a call. access: asking for a tool. folder: working in a project folder. command: typed in a terminal. change: a hand edit. */
export type RequestKind = "approval" | "access" | "folder" | "command" | "change";
/** `employee`, `employee_name`, `tool` and `action` are "" where they do not apply. */
export type RequestView = { id: string; kind: RequestKind; employee: string; employee_name: string; tool: string; action: string; arguments: JsonValue; title: string; reason: string; preview: Preview | null; created_at: string; expires_at: string | null };
export type Term = "once" | "hour" | "always";
export type Effect = "always" | "ask" | "never";
export type Narrowing = { argument: string; value: JsonValue };
export type Rule = { id: number; employee: string; tool: string; action: string; effect: Effect; only: Narrowing | null; expires_at: string | null };
export type LedgerKind = "call" | "decision";
export type UndoState = "none" | "ready" | "undone" | "dropped";
export type LedgerEntry = { seq: number; call_id: string; kind: LedgerKind; at: string; employee: string; employee_name: string; tool: string; action: string; arguments: JsonValue; risk: Risk | null; status: Status; code: string; message: string; undo: UndoState };
export type Delivery = { call_id: string; employee: string; employee_name: string; name: string; path: string; note: string; at: string };
export type Settings = { port: number; call_wait_seconds: number; request_lifetime_seconds: number; tool_timeout_seconds: number; max_listed_actions: number; undo_call_mb: number; undo_total_mb: number; disabled_tools: string[] };
/** How an outside agent connects: over stdio by `command`, `args` and `env`, or over HTTP at `url` with a token. */
export type Connection = { command: string; args: string[]; env: { [key in string]: string }; url: string | null };
export type NewToken = { token: string };
export type Done = { message: string };
/** office: reload `office` (and settings, definitions). requests: reload `requests_list` and rules. ledger: reload `log` and deliveries. */
export type Event = { type: "office" } | { type: "requests" } | { type: "ledger" } | { type: "call_started"; call_id: string; employee: string; tool: string } | { type: "call_ended"; call_id: string; employee: string; tool: string };
export type Commands = {
  office: { request: Record<string, never>; reply: Office };
  tool_definition: { request: { tool: string }; reply: Definition };
  /** A PNG data URL. */
  tool_icon: { request: { tool: string }; reply: string | null };
  tools_add: { request: { path: string; id?: string; yes: boolean }; reply: ToolView };
  tools_enable: { request: { tool: string }; reply: ToolView };
  tools_disable: { request: { tool: string }; reply: ToolView };
  tools_remove: { request: { tool: string }; reply: Done };
  tools_risk: { request: { tool: string; level: Risk; action?: string }; reply: ToolView };
  /** Admits exactly these. Empty lists admit nobody. */
  tools_restrict: { request: { tool: string; users: string[]; roles: string[] }; reply: ToolView };
  tools_unrestrict: { request: { tool: string }; reply: ToolView };
  hire: { request: { name: string; role?: string; workspace?: string }; reply: EmployeeView };
  fire: { request: { employee: string }; reply: EmployeeView };
  /** Fails with code `not_admitted` for a restricted tool, unless `admit`. */
  grant: { request: { employee: string; tool: string; read_only: boolean; admit: boolean }; reply: EmployeeView };
  revoke: { request: { employee: string; tool: string }; reply: EmployeeView };
  forget_folder: { request: { employee: string; path: string }; reply: EmployeeView };
  token: { request: { employee: string; rotate: boolean }; reply: NewToken };
  connection: { request: { employee: string }; reply: Connection };
  requests_list: { request: Record<string, never>; reply: RequestView[] };
  /** `term` other than once, and `only` (an argument's name, to narrow the rule to its value), are for kind approval. */
  requests_approve: { request: { id: string; term: Term; only?: string }; reply: Done };
  requests_deny: { request: { id: string; reason?: string; term: Term; only?: string }; reply: Done };
  rules_list: { request: { employee?: string }; reply: Rule[] };
  rules_remove: { request: { id: number }; reply: Done };
  /** Newest first. `all` adds the CEO's decisions to the calls. `before` is a `seq`. */
  log: { request: { limit: number; before?: number; employee?: string; tool?: string; all: boolean }; reply: LedgerEntry[] };
  undo: { request: { call_id: string }; reply: Done };
  deliveries: { request: Record<string, never>; reply: Delivery[] };
  settings_show: { request: Record<string, never>; reply: Settings };
  /** For the numeric settings. A new port counts from the next start. */
  settings_set: { request: { key: string; value: number }; reply: Settings };
};
