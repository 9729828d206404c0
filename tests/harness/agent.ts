import { appendFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { CallToolResultSchema, ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import type { EmployeeView, Status } from "../../ui/src/api/generated";
import { CALL_WAIT_SECONDS, type Company } from "./company";

export interface Outcome {
  status: Status;
  message?: string;
  data?: unknown;
  code?: string;
  hints?: string[];
  call_id?: string;
  request_id?: string;
}

export interface StdioSettings {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

/** An outside agent: the official MCP client, and nothing of Toolroom's. */
export class Agent {
  readonly client = new Client({ name: "toolroom-tests", version: "1.0.0" });
  /** How often the server has said that the list of tools changed. */
  listChanges = 0;

  constructor(private readonly company: Company) {
    this.client.setNotificationHandler(ToolListChangedNotificationSchema, () => {
      this.listChanges++;
    });
  }

  /** Starts the bridge in the folder `cwd`. Only the settings tell it where the company's home is. */
  async overStdio({ command, args, env }: StdioSettings, cwd: string) {
    const inherited = Object.entries(this.company.env).filter(([name]) => name !== "TOOLROOM_HOME");
    const bridge = new StdioClientTransport({
      command,
      args,
      cwd,
      env: { ...Object.fromEntries(inherited), ...env },
      stderr: "pipe",
    });
    bridge.stderr?.on("data", (bytes: Buffer) => appendFileSync(this.company.logFile, bytes));
    await this.client.connect(bridge);
  }

  /** Starts the bridge in the employee's own workspace, with the settings that the CLI gives. */
  async workAs({ id, workspace }: EmployeeView) {
    await this.overStdio(await this.company.connection(id), workspace);
  }

  async overHttp(url: string, headers: Record<string, string>) {
    await this.client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  }

  async toolNames(): Promise<string[]> {
    return (await this.client.listTools()).tools.map(({ name }) => name);
  }

  async call(name: string, args: Record<string, unknown> = {}): Promise<Outcome> {
    const result = CallToolResultSchema.parse(
      await this.client.callTool({ name, arguments: args }, undefined, { timeout: 2 * CALL_WAIT_SECONDS * 1000 }),
    );
    if (!result.structuredContent) throw new Error(`${name} gave no structuredContent: ${JSON.stringify(result)}`);
    return result.structuredContent as unknown as Outcome;
  }
}
