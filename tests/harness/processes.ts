import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { until } from "./until";

export type Environment = Record<string, string>;

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
}

export async function run(program: string, args: string[], env: Environment, input?: string): Promise<Finished> {
  const child = spawn(program, args, { env });
  child.stdin.end(input);
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text: string) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text: string) => (output.stderr += text));
  const [code] = (await once(child, "close")) as [number | null];
  return { code, ...output };
}

/** What a program prints, provided that it succeeds. */
export async function output(program: string, args: string[], env: Environment): Promise<string> {
  return succeeded([program, ...args], await run(program, args, env));
}

export function succeeded(command: string[], { code, stdout, stderr }: Finished): string {
  if (code !== 0) throw new Error(`${command.join(" ")} ended with ${String(code)}: ${stdout}${stderr}`);
  return stdout;
}

/** A program in a process group of its own, so that stopping it also stops whatever it started. */
export class Daemon {
  #printed = "";

  private constructor(
    private readonly program: string,
    readonly pid: number,
  ) {}

  static async start(
    program: string,
    args: string[],
    env: Environment,
    logFile: string,
    input?: string,
  ): Promise<Daemon> {
    const log = openSync(logFile, "a");
    const child = spawn(program, args, { env, detached: true, stdio: ["pipe", "pipe", log] });
    closeSync(log);
    if (child.pid === undefined) {
      const [cause] = (await once(child, "error")) as [Error];
      throw new Error(`Cannot start ${program}. Is it installed?`, { cause });
    }
    child.stdin?.end(input);
    const daemon = new Daemon(program, child.pid);
    child.stdout?.setEncoding("utf8").on("data", (text: string) => (daemon.#printed += text));
    return daemon;
  }

  firstLine(): Promise<string> {
    return until(`${this.program} to be ready`, () => /^(.*)\n/.exec(this.#printed)?.[1]);
  }

  async stop() {
    signal(-this.pid, "SIGTERM");
    try {
      await ended(this.pid);
    } finally {
      signal(-this.pid, "SIGKILL");
    }
  }
}

export function signal(pid: number, name: NodeJS.Signals) {
  try {
    process.kill(pid, name);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
}

/** A zombie has ended too, once its last thread has let go of its sockets and locks. */
export async function ended(pid: number) {
  await until(`process ${pid} to end`, () => /^$|State:\sZ.*Threads:\s1\n/s.test(procFile(pid, "status")));
}

export function environmentOf(pid: number): string[] {
  return procFile(pid, "environ").split("\0");
}

/** Empty when there is no such process. */
function procFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}
