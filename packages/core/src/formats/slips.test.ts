import { expect, test } from "vitest";
import {
  createPolicy,
  diffAccess,
  extendPersona,
  parseCall,
  parsePersona,
  reportLimits,
} from "../index.js";

const load = (keys, path?) => parsePersona(path ? keys : `---\n${keys}\n---\nWork.\n`, { path });
const warnings = (persona) => persona.diagnostics.map(({ code }) => code);
const verdicts = (persona, ...calls) =>
  calls.map((call) => createPolicy(persona).check(parseCall(call)).verdict).join(" ");
const textsOf = ({ allow, deny, remove, skills, allowedDomains }) => [
  ...[...allow.map(({ rules }) => rules), deny, remove].map((rules) =>
    rules.map(({ text }) => text),
  ),
  skills,
  allowedDomains,
];

function errorOf(text, path = "a/PERSONA.md") {
  try {
    return load(text, path);
  } catch (error) {
    return error.diagnostics.at(-1);
  }
}

test.each([
  "tools: *",
  "tools: * # all of them",
  "tools: [*]",
  'tools: ["Bash(ls *)", *, Read]',
  "tools:\n  - *",
  "tools:\n- Read\n\n- *",
  "disallowedTools: [*delete*]",
  "permissions:\n  allowed_tools: [Read]\n  deny: *",
  "skills: *",
  "sandbox:\n  allowed_domains:\n    - *.example.com",
])("%j loads as it would with quotes", (keys) => {
  const quoted = keys.replace(/\*[\w.*]*(?![)\w])/, '"$&"');
  expect(textsOf(load(keys))).toEqual(textsOf(load(quoted)));
  expect(warnings(load(keys))).toEqual(["unquoted-wildcard"]);
});

test("the repair of a wildcard leaves text alone, and works in a manifest and beside a description", () => {
  expect(load("prompt: |\n  allowed: *\ntools: *").prompt).toContain("allowed: *\n");
  expect(verdicts(load("personas:\n  a:\n    tools: *\n", "wave.yaml"), "Read(a)")).toBe("allow");
  expect(warnings(load("description: a: b\ntools: *")).sort()).toEqual([
    "unquoted-description",
    "unquoted-wildcard",
  ]);
});

test("an allow entry that is no rule is skipped, and widens nothing", () => {
  const some = load("tools: Read, Microsoft Docs");
  expect([warnings(some), verdicts(some, "Read(a)", "Bash(ls)")]).toEqual([
    ["skipped-rule"],
    "allow deny",
  ]);
  for (const keys of [
    "tools: Microsoft Docs",
    'permissions: { allowed_tools: ["Bash:*"] }',
    "toolFilter: { include: [a b] }",
  ])
    expect(verdicts(load(keys), "Read(a)", "Bash(ls)")).toBe("deny deny");
});

test.each([
  "disallowedTools: Microsoft Docs",
  "permissions: { allowed_tools: [Read], ask: [Microsoft Docs] }",
  "permissions: { allowed_tools: [{ rule: Microsoft Docs }] }",
  "toolFilter: { include: [Read Grep], fallback: all }",
  'tools: ["*", "!Write"]',
  "tools: Bash, except Bash(rm *)",
  "tools: [Bash(a, b)]",
  "tools: [Agent(a, b]",
  "disallowedTools: *risky",
  "tools:\n  * Read",
  'permissions: { allowed_tools: [{ rule: "Agent(a, b)", max_calls: 1 }] }',
])("%j stays an error", (keys) => {
  expect(errorOf(`---\n${keys}\n---\n`).severity).toBe("error");
});

test.each([
  ["tools: Agent(worker, researcher), Read", "allow allow deny"],
  ["tools: [Read, Task(worker,researcher)]", "allow allow deny"],
  ["disallowedTools: Task(worker, researcher)", "deny deny allow"],
  [
    'permissions: { allowed_tools: [Agent], deny: [{ rule: "Agent(worker, researcher)" }] }',
    "deny deny allow",
  ],
])("%j is about each agent", (keys, expected) => {
  expect(verdicts(load(keys), "Agent(worker)", "Agent(researcher)", "Agent(other)")).toBe(expected);
  expect(warnings(load(keys))).toEqual([]);
});

const EXAMPLE = '<example>\nContext: a messy file\nuser: "tidy it"\nassistant: “on it”\n</example>';

test.each([" Sorts imports. Examples:\n", "", " |", " >-\n  Sorts imports.", ' "Sorts imports."'])(
  "unindented examples after description:%j keep the limits",
  (opening) => {
    const persona = load(`description:${opening}\n${EXAMPLE}\ntools: ["Read"]\nmaxTurns: 3`);
    expect(warnings(persona)).toEqual(["unquoted-description"]);
    expect(persona.description).toContain(EXAMPLE);
    expect([verdicts(persona, "Read(a)", "Bash(ls)"), persona.maxTurns]).toEqual(["allow deny", 3]);
    for (const limit of [
      "  tools: Read",
      "Tools: Read",
      "  maxTurns: 3",
      "max_turns: 3",
      "\u00a0tools: Read",
    ])
      expect(errorOf(`---\ndescription:${opening}\n${EXAMPLE}\n${limit}\n---\n`).severity).toBe(
        "error",
      );
  },
);

test.each([
  "budget_usd: 1",
  "maxBudgetUsd: 1",
  "timeout: 30s",
  "max_tokens: 100",
  "time-limit: 5",
  "limits: { cost: 2 }",
  "mew: { max_steps: 4 }",
])("%j gets a warning", (keys) => {
  expect(warnings(load(keys))).toEqual(["unenforced-key"]);
});

test("max_turns is pointed to maxTurns, and other metadata is left alone", () => {
  expect(
    load("max_turns: 5")
      .diagnostics.map(({ message }) => message)
      .join(),
  ).toMatch(/^[^,]*`maxTurns`\?$/);
  expect(warnings(load("cost_center: a\ntime_zone: b\nmax_width: 80\ntitle: “A”"))).toEqual([]);
});

test("maxTurns is a limit: inherited, compared, and lost on a host that does not count turns", () => {
  const [two, five, none] = ["maxTurns: 2", "maxTurns: 5", "name: a"].map((keys) => load(keys));
  expect(extendPersona(none, [two, five]).maxTurns).toBe(2);
  expect(extendPersona(five, two).maxTurns).toBe(5);
  expect(
    [
      [two, five],
      [two, none],
      [five, two],
      [none, two],
    ].map(([a, b]) => diffAccess(a, b).widens),
  ).toEqual([true, true, false, false]);
  const held = { status: "enforced", reason: "Counted." };
  const statusOf = (options) =>
    reportLimits(createPolicy(two), options).map(({ status }) => status);
  expect([statusOf({ hold: () => held }), statusOf({ turns: held })]).toEqual([
    ["lost"],
    ["enforced"],
  ]);
  expect(errorOf("---\nmaxTurns: 0\n---\n").code).toBe("invalid-value");
});

test.each([
  ["tools:\u00a0Read", 2, "U+00A0"],
  ["name: a\ntools:\u00a0Read\nmodel: b", 3, "U+00A0"],
  ["description: Sorts\nmodel:\u202fopus", 3, "U+202F"],
  ["permissions:\n\u00a0\u00a0deny: [Bash]", 3, "U+00A0"],
  ["permissions:\n  deny:\n    -\u00a0Bash", 4, "U+00A0"],
  ["to\u200bols: Read", 2, "U+200B"],
  ["tools\uff1a Read", 2, "full-width colon"],
  ["tools:\n  – Read", 3, "typographic dash"],
  ["“tools”: Read", 2, "curly quotes"],
  ["model: “opus”", 2, "curly quotes"],
  ["tools: [Read, “Bash(git log*)”]", 2, "curly quotes"],
  ["disallowedTools: Bash(git\u00a0push*)", 2, "U+00A0"],
  ["permissions:\n  deny:\n    - rule: a\n      when: { to: “b” }", 5, "curly quotes"],
])("%j names its cause", (keys, line, cause) => {
  const named = { code: "lookalike-character", message: expect.stringContaining(cause) };
  expect(errorOf(`---\n${keys}\n---\n`)).toMatchObject({ ...named, line });
  const indented = keys.replace(/^/gm, "    ");
  expect(errorOf(`personas:\n  a:\n${indented}\n`, "wave.yaml")).toMatchObject({
    ...named,
    line: line + 1,
  });
});

test("an invisible character beside a fence is named", () => {
  for (const text of ["\u200B---\ntools: Read\n---\n", "---\ntools: Read\n---\u00a0\n"])
    expect(errorOf(text).code).toBe("lookalike-character");
});

test("text for people keeps its typography", () => {
  const persona = load("description: “Note”\u00a0a\nprompt: |\n  Remarque\u00a0: b\n  \u00a0c");
  expect([persona.description, warnings(persona)]).toEqual(["“Note”\u00a0a", []]);
});

test.each([
  ["```markdown\n---\ntools: Read\n---\nWork.\n```\n", "a.md", 1],
  ["\n~~~\n---\nmodel: opus\n---\nWork.\n~~~\n", "a.md", 2],
  ["Here it is:\n\n````md\n---\ntools: Read\n---\n````\n", "a/PERSONA.md", 3],
  ["```yaml\npersonas:\n  a:\n    tools: Read\n```\n", "wave.yaml", 1],
  ['```json\n{ "personas": {} }\n```\n', "pack.json", 1],
])("%j is refused for its code fence", (text, path, line) => {
  expect(errorOf(text, path)).toMatchObject({ code: "code-fence", line });
});
