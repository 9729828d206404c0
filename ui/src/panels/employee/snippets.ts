// The settings that an outside agent needs, in the form that each kind of client reads.

import type { Connection } from "../../api/generated";
import { pretty } from "../../text/json";

const SERVER = "toolroom";

export function mcpServersJson({ command, args, env }: Connection): string {
  return pretty({ mcpServers: { [SERVER]: { command, args, ...(Object.keys(env).length > 0 && { env }) } } });
}

export function httpJson(url: string, token: string): string {
  return pretty({ mcpServers: { [SERVER]: { type: "http", url, headers: { Authorization: `Bearer ${token}` } } } });
}

export function claudeCommand({ command, args, env }: Connection): string {
  // `--env` takes any number of values, so the server's name has to come before it.
  const variables = Object.entries(env).flatMap(([name, value]) => ["--env", `${name}=${value}`]);
  const onWindows = /^([A-Za-z]:|\\)\\/.test(command);
  return ["claude", "mcp", "add", SERVER, ...variables, "--", command, ...args]
    .map(onWindows ? windowsWord : posixWord)
    .join(" ");
}

export function codexToml({ command, args, env }: Connection): string {
  const variables = Object.entries(env).map(([name, value]) => `${tomlString(name)} = ${tomlString(value)}`);
  return [
    `[mcp_servers.${SERVER}]`,
    `command = ${tomlString(command)}`,
    `args = [${args.map(tomlString).join(", ")}]`,
    ...(variables.length > 0 ? [`env = { ${variables.join(", ")} }`] : []),
  ].join("\n");
}

function posixWord(word: string): string {
  return /^[\w./-][\w./:=-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A Windows path holds no double quote, but a backslash at its end would escape the closing one. */
function windowsWord(word: string): string {
  return /^[\w.\\:=-]+$/.test(word) ? word : `"${word.replace(/\\+$/, "$&$&")}"`;
}

/** TOML's basic strings are JSON's, except that DEL must be escaped too. */
function tomlString(text: string): string {
  return JSON.stringify(text).replaceAll("\x7f", "\\u007f");
}
