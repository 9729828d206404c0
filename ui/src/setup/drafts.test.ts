import { expect, test } from "vitest";
import type { VariableView } from "../api/generated";
import { changesOf, type Draft } from "./drafts";

const variable = (name: string, how: Partial<VariableView>): VariableView => ({
  name,
  label: name,
  placeholder: "",
  secret: false,
  required: true,
  value: "",
  is_set: true,
  source: "setting",
  in_environment: false,
  ...how,
});

const typed = (text: string): Draft => ({ text, inherit: false });
const INHERITED: Draft = { text: "", inherit: true };

test.each<[string, Partial<VariableView>, Draft, string[]]>([
  ["an empty field keeps a secret", { secret: true, source: "vault" }, typed(" "), []],
  ["a text replaces a secret", { secret: true, source: "vault" }, typed("new"), ["set"]],
  ["an emptied field clears a setting", { value: "eu" }, typed(""), ["unset"]],
  ["a default cannot be cleared", { value: "eu", source: "default" }, typed(""), []],
  ["the same text changes nothing", { value: "eu" }, typed("eu"), []],
  ["a tick takes the environment's", { secret: true, source: "vault" }, INHERITED, ["inherit"]],
  ["a tick that stays changes nothing", { source: "environment" }, INHERITED, []],
  ["a tick that goes clears it", { secret: true, source: "environment" }, typed(""), ["unset"]],
])("%s", (_, how, draft, kinds) => {
  expect(changesOf([variable("A", how)], new Map([["A", draft]])).map(({ kind }) => kind)).toEqual(kinds);
});

test("what a waiting call lacks is given last", () => {
  const variables = [
    variable("KEY", { secret: true, is_set: false, source: "unset" }),
    variable("OLD_KEY", { secret: true, source: "vault" }),
    variable("BASE_URL", { source: "default" }),
  ];
  const drafts = new Map(variables.map(({ name }) => [name, typed("new")]));
  expect(changesOf(variables, drafts).map(({ name }) => name)).toEqual(["BASE_URL", "OLD_KEY", "KEY"]);
});
