import { expect, test } from "vitest";
import { allowed, errorOf, markdown, texts } from "../../test/persona-files.js";
import { extendPersona, parsePersona } from "../index.js";

const extend = (child, parent, body = "Child") =>
  extendPersona(
    parsePersona(markdown(`extends: parent\n${child}`, body), { path: "/child.md" }),
    parsePersona(markdown(parent, "Parent"), { path: "/parent.md" }),
  );

test.each([
  ["tools: Grep, Read", "tools: Read", [["Read", "Grep"]]],
  ["tools: Grep", "model: a", [["Grep"]]],
  ["permissions: { deny: [Bash] }", "tools: Read", [["Read"]]],
  ["permissions: { deny: [Bash] }", "model: a", []],
  [
    "tools: Grep",
    "tools: Read\nmew: { tools: [Glob] }",
    [
      ["Glob", "Grep"],
      ["Read", "Grep"],
    ],
  ],
  ["tools: Grep", "tools: Read\nmew: { tools: [Read] }", [["Read", "Grep"]]],
])("allow lists join: %j over %j", (child, parent, lists) => {
  expect(allowed(extend(child, parent))).toEqual(lists);
});

test("a preset stays, and one side's fallback does not lift the other's list", () => {
  const [list] = extend(
    "toolFilter: { include: [a], fallback: all }",
    "toolFilter: { preset: readonly }",
  ).allow;
  expect([list.readOnly, list.fallback]).toEqual([true, undefined]);
});

test("a parent's limits stay, and other keys are replaced", () => {
  const persona = extend(
    "tools: Bash\nmodel: b\nskills: [y]\ntoken_scopes: [pulls:write]",
    "model: a\nskills: [x]\ndisallowedTools: Bash\npermissions: { ask: [Edit], deny: [Write] }\ntoken_scopes: [issues:read]\nsandbox: { allowed_domains: [] }\ntests: { deny: [Bash] }",
  );
  expect([persona.remove, persona.ask, persona.deny].flatMap(texts)).toEqual([
    "Bash",
    "Edit",
    "Write",
  ]);
  expect(persona).toMatchObject({
    name: "child",
    extends: undefined,
    model: "b",
    skills: ["y"],
    allowedDomains: [],
    tokenScopes: ["issues:read", "pulls:write"],
    files: ["/child.md", "/parent.md"],
  });
  expect(persona.metadata).toEqual({});
});

test("template goes with the prompt that is used", () => {
  expect(extend("", "template: true")).toMatchObject({ prompt: "Child", template: false });
  expect(extend("", "template: true", "")).toMatchObject({ prompt: "Parent", template: true });
});

test("the joined persona keeps to the rule limit", () => {
  const many = (prefix) => `tools: ${Array.from({ length: 6000 }, (_, n) => prefix + n)}`;
  expect(errorOf(() => extend(many("a"), many("b"))).code).toBe("too-many-rules");
});
