import { expect, test } from "vitest";
import { parseCall } from "./parse-call.js";
import { parseRule, ruleWarning, splitRules } from "./parse-rule.js";

test.each([
  ["bash", "Bash", undefined],
  ["Write(*)", "Write", undefined],
  ["tag!ALL_MCP", "mcp__*", undefined],
  ["mcp__notes", "mcp__notes__*", undefined],
  ["Bash(echo ')')", "Bash", "echo ')'"],
  ["WebFetch(domain:Bücher.example)", "WebFetch", "xn--bcher-kva.example"],
])("%s parses", (text, tool, pattern) => {
  const rule = parseRule(text);
  expect([rule.tool, rule.scope?.pattern]).toEqual([tool, pattern]);
});

test.each([
  ["Edit:*", 'Write "Edit"'],
  ["Bash git log", '"Bash(git log)"'],
  ["Bash(git log", '"Bash(git log)"'],
  ["Bash(a) Bash(b)", "its own entry"],
  ["Write()", 'Write "Write"'],
  ["Read(!src)", "Negation"],
  ["Read(src\\*.ts)", "with /"],
  ["Read($HOME/.ssh)", "~/"],
  [`Read(${"{a,b}".repeat(30)})`, "more than 256"],
  ["WebFetch(https://example.com/a)", "WebFetch(domain:example.com)"],
  ["TodoWrite(x)", "takes no pattern"],
  ["", "Write a tool name"],
])("%j is refused with a cure", (text, cure) => {
  expect(() => parseRule(text, { file: "p.md", line: 3 })).toThrow(cure);
  expect(() => parseRule(text, { file: "p.md", line: 3 })).toThrow(/^p\.md:3: /);
});

test("a comma in brackets splits nothing, and earns a warning", () => {
  const [, scoped] = splitRules("Grep, Bash(ls:*, pwd)");
  expect(ruleWarning(parseRule(scoped))).toContain('"Bash(ls:*)", "Bash(pwd)"');
  expect(ruleWarning(parseRule("Read(*.{ts,js})"))).toBeUndefined();
});

test("a call's argument goes under the tool's own key", () => {
  expect(parseCall("Bash({ a; })").input).toEqual({ command: "{ a; }" });
  expect(parseCall('Grep({"pattern": "x"})').input).toEqual({ pattern: "x" });
  expect(() => parseCall("git log")).toThrow("is not a call");
});
