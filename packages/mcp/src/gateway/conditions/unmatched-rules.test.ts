import { parsePersona } from "@personakit/core";
import { expect, test } from "vitest";
import { checkRuleNames } from "./unmatched-rules.js";

const SERVERS = [
  { name: "github", tools: ["push_files", "delete_file", "create_issue"] },
  { name: "down", tools: undefined },
  { name: "My_Notes_v2", isRenamed: true, tools: ["purge", "echo"] },
];
const check = (rules, list = "deny") =>
  checkRuleNames(
    parsePersona(`---\nname: p\npermissions:\n  ${list}: ${JSON.stringify(rules)}\n---\nHi`),
    SERVERS,
  );

test.each([
  ["mcp__gihub__push_files", "mcp__github__push_files"],
  ["mcp__gihub__push_fils", "mcp__github__push_files"],
  ["mcp__gh__push_files", "mcp__github__push_files"],
  ["mcp__gihub", "mcp__github__*"],
  ["mcp__gihub__merge", "the server github"],
  ["mcp__github__push", "mcp__github__push_files"],
  ["mcp__github__delte_*", "mcp__github__delete_file"],
  ["mcp__*__push_file", "mcp__github__push_files"],
  ["push_file", "mcp__github__push_files"],
  ["github__push_files", "mcp__github__push_files"],
  ["mcp_github_push_files", "mcp__github__push_files"],
])("%s is reported with %s", (rule, meant) => {
  for (const list of ["deny", "ask"]) {
    const { diagnostics, refusals } = check([rule], list);
    expect(diagnostics).toMatchObject([{ line: 4, message: expect.stringContaining(meant) }]);
    expect(refusals.size).toBe(0);
  }
});

test("rules that match, or are for something else, are left alone", () => {
  const matching = ["mcp__GitHub__Create_issue", "push_files", "mcp__github", "mcp__*__delete_*"];
  const others = ["Bash(git push*)", "run_shell_command", "mcp__down__x", "mcp__slack__post"];
  const alike = ["mcp__gitlab", "mcp__gitlab__create_issue", "mcp__*__drop_*", "mcp__*__deploy"];
  expect(check([...matching, ...others, ...alike]).diagnostics).toEqual([]);
});

test.each([
  ["mcp__My_Notes__v2___purge", ["purge"]],
  ["mcp__my-notes-v2__pu*", ["purge"]],
  ["mcp__My_Notes__v2_", ["purge", "echo"]],
  ["mcp__MyNotesV2", ["purge", "echo"]],
])("%s is not lost when its server is renamed", (rule, tools) => {
  expect([...check([rule]).refusals.keys()]).toEqual(tools.map((t) => `mcp__My_Notes_v2__${t}`));
});
