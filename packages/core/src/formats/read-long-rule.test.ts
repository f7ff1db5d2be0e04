import { expect, test } from "vitest";
import { parsePersona } from "./load-persona.js";

const load = (list, entry) =>
  parsePersona(
    `---\nname: a\ntools: ["*"]\npermissions:\n  ${list}:\n    - ${entry.replaceAll("\n", "\n      ")}\n---\n`,
  );

function errorOf(list, entry) {
  try {
    load(list, entry);
  } catch ({ diagnostics: [{ line, message }] }) {
    return `${line}: ${message}`;
  }
}

test("every key is read, with the rule's line", () => {
  const entry = `rule: Write(docs/**)\nwhen: { a: x, b.c: [1, true], d: { minimum: 0 }, pattern: { pattern: 'a+' } }\nexcept: docs/old\nmax_calls: 3\nreason: >\n  Docs\n  only`;
  expect(load("allowed_tools", entry).allow[1].rules).toEqual([
    {
      text: "Write(docs/**)",
      tool: "Write",
      line: 6,
      scope: { kind: "path", pattern: "docs/**" },
      when: [
        { argument: "a", values: ["x"] },
        { argument: "b.c", values: [1, true] },
        { argument: "d", minimum: 0 },
        { argument: "pattern", pattern: "a+" },
      ],
      except: ["docs/old"],
      maxCalls: 3,
      reason: "Docs only",
    },
  ]);
});

test.each([
  ["rule: Read\nwhne: { a: 1 }", /^7: .*Did you mean `when`/],
  ["rule: Read\nmaxCalls: 1", /^7: .*Did you mean `max_calls`/],
  ["rules: Read", /^6: .*start the long form with "- rule: "/],
  ["rule: [Read, Grep]", /^6: /],
  ["rule: Read\nmax_calls: 0", /^7: `max_calls` must be 1 or more/],
  ["rule: Read\nmax_calls: 1.5", /^7: `max_calls` must be a whole number/],
  ["rule: Read\nmax_calls:", /^7: `max_calls` must be a whole number/],
  ["rule: Read\nwhen:", /^7: `when` must name arguments/],
  ["rule: Read\nwhen: {}", /^7: `when` must name arguments/],
  ["rule: Read\nwhen:\n  a:", /^8: `when.a` has no value/],
  ["rule: Read\nwhen: { a: [] }", /empty list/],
  ["rule: Read\nwhen: { a: { max: 1 } }", /Did you mean `maximum`/],
  ["rule: Read\nwhen: { a: { email: x } }", /write `a.email`/],
  ["rule: Read\nwhen: { a: { maximum: '1' } }", /needs a number/],
  ["rule: Read\nwhen: { a: { minimum: 2, maximum: 1 } }", /Swap them/],
  ["rule: Read\nwhen: { a: { pattern: x, maximum: 1 } }", /Keep one/],
  ["rule: Read\nwhen: { a: { pattern: '*.md' } }", /write \.\* for any text/],
  ["rule: Read\nwhen: { a: { pattern: '(?!x).*' } }", /linear time/],
  ["rule: Read\nwhen: { a: [{ maximum: 1 }] }", /a rule for each test/],
  ["rule: Read\nwhen: { version: 1.10 }", /read as the number 1.1/],
  ["rule: Read\nwhen: { id: 12345678901234567890 }", /put it in quotes/],
  ["rule: Read(a/**)\nexcept:\n  - b\n  - '!c'", /^9: .*Negation/],
  ["rule: Read(a/**)\nexcept: Read(a/b)", /path pattern alone/],
  ["rule: Read(a/**)\nexcept: a/b, a/c", /its own entry/],
  ["rule: WebFetch\nexcept: https://example.com/a", /Name one host/],
  ["rule: mcp__mail__send\nexcept: a", /use `when`/],
  ["rule: Bash\nexcept: a", /Name the command/],
  ["rule: Bash(cat * | sh)\nexcept: a", /one command/],
])("%j is an error with its place and cure", (entry, message) => {
  expect(errorOf("allowed_tools", entry)).toMatch(message);
});

test("only an allow counts calls", () => {
  expect(errorOf("deny", "rule: Read\nmax_calls: 1")).toMatch(/^7: .*Move it to `allowed_tools`/);
});
