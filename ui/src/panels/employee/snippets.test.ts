import { expect, test } from "vitest";
import { claudeCommand, codexToml, mcpServersJson } from "./snippets";

const plain = { command: "/usr/bin/toolroom", args: ["mcp", "--as", "00006"], env: {}, url: null };
const awkward = { ...plain, command: "/opt/Ada's $apps/toolroom", env: { TOOLROOM_HOME: '/srv/a "b"\\c' } };

test("plain settings carry no quotes or empty tables that they do not need", () => {
  expect(claudeCommand(plain)).toBe("claude mcp add toolroom -- /usr/bin/toolroom mcp --as 00006");
  expect(JSON.parse(mcpServersJson(plain))).toEqual({
    mcpServers: { toolroom: { command: plain.command, args: plain.args } },
  });
  expect(codexToml(plain)).not.toContain("env");
});

test("the command line quotes for a POSIX shell", () => {
  expect(claudeCommand(awkward)).toBe(
    String.raw`claude mcp add toolroom --env 'TOOLROOM_HOME=/srv/a "b"\c' -- '/opt/Ada'\''s $apps/toolroom' mcp --as 00006`,
  );
});

test("the command line quotes for Windows when the program is there", () => {
  const windows = { ...plain, command: "C:\\Program Files\\toolroom.exe", env: { TOOLROOM_HOME: "D:\\My home\\" } };
  expect(claudeCommand(windows)).toBe(
    String.raw`claude mcp add toolroom --env "TOOLROOM_HOME=D:\My home\\" -- "C:\Program Files\toolroom.exe" mcp --as 00006`,
  );
});

test("the TOML escapes quotes and backslashes", () => {
  expect(codexToml(awkward).split("\n")).toEqual([
    "[mcp_servers.toolroom]",
    `command = "/opt/Ada's $apps/toolroom"`,
    `args = ["mcp", "--as", "00006"]`,
    String.raw`env = { "TOOLROOM_HOME" = "/srv/a \"b\"\\c" }`,
  ]);
});
