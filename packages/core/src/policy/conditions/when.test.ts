import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { permit, policyOf } from "../../../test/project.js";
import { createGuard } from "../../index.js";

const TOOL = "mcp__shop__act";
const verdicts = (when, input) => [
  permit([{ rule: TOOL, when }]).check({ tool: TOOL, input }).verdict === "allow",
  permit([TOOL], [{ rule: TOOL, when }]).check({ tool: TOOL, input }).verdict === "deny",
];
const BOTH = [true, true];
const NEITHER = [false, false];
const DENY_ONLY = [false, true];
const address = { pattern: "[^@,\\s]+@acme\\.com" };

test.each([
  [{ owner: "acme" }, { owner: "acme" }, BOTH],
  [{ owner: "acme" }, { owner: "acme-evil" }, NEITHER],
  [{ owner: "acme" }, { owner: "ACME" }, NEITHER],
  [{ owner: "acme", repo: ["api", "web"] }, { owner: "acme", repo: "web", more: 1 }, BOTH],
  [{ owner: "acme", repo: ["api", "web"] }, { owner: "acme", repo: "db" }, NEITHER],
  [{ force: false }, { force: false }, BOTH],
  [{ force: false }, { force: true }, NEITHER],
  [{ parent: [null, "a"] }, { parent: null }, BOTH],
  [{ amount: { maximum: 100 } }, { amount: 100 }, BOTH],
  [{ amount: { maximum: 100 } }, { amount: 100.01 }, NEITHER],
  [{ amount: { minimum: 0, maximum: 100 } }, { amount: -1 }, NEITHER],
  [{ to: address }, { to: "a@acme.com" }, BOTH],
  [{ to: address }, { to: "b@other.example, a@acme.com" }, NEITHER],
  [{ to: address }, { to: "a@acme.com.other.example" }, NEITHER],
  [{ to: address }, { to: "a@acme.com\n" }, NEITHER],
  [{ name: { pattern: "a|b" } }, { name: "ab" }, NEITHER],
  [{ sql: { pattern: "(?i).*drop.*" } }, { sql: "select 1;\nDROP table a" }, DENY_ONLY],
  // A missing argument
  [{ owner: "acme" }, {}, NEITHER],
  [{ owner: "acme" }, { owner: undefined }, NEITHER],
  [{ owner: "acme" }, { owner: [] }, NEITHER],
  [{ "constructor.name": "Object" }, {}, NEITHER],
  // The wrong type
  [{ amount: { maximum: 100 } }, { amount: "50" }, DENY_ONLY],
  [{ amount: { minimum: 100 } }, { amount: Number.NaN }, DENY_ONLY],
  [{ amount: { minimum: 100 } }, { amount: null }, DENY_ONLY],
  [{ force: true }, { force: "no" }, DENY_ONLY],
  [{ id: "1" }, { id: 2 }, DENY_ONLY],
  [{ to: address }, { to: { address: "a@acme.com" } }, DENY_ONLY],
  [{ "customer.email": address }, { customer: "a@acme.com" }, DENY_ONLY],
  // Lists and objects
  [{ to: address }, { to: ["a@acme.com", "b@acme.com"] }, BOTH],
  [{ to: address }, { to: ["a@acme.com", ["b@other.example"]] }, DENY_ONLY],
  [{ owner: "acme" }, { owner: ["other", "acme"] }, DENY_ONLY],
  [{ "customer.email": address }, { customer: { email: "a@acme.com" } }, BOTH],
  [{ "items.sku": "a" }, { items: [{ sku: "a" }, { sku: "a" }] }, BOTH],
  [{ "items.sku": "a" }, { items: [{ sku: "a" }, {}] }, DENY_ONLY],
  // Other spellings that a server may read
  [{ "a.b": 1 }, { "a.b": 1 }, BOTH],
  [{ "a.b": 1 }, { "a.b": 1, a: { b: 2 } }, DENY_ONLY],
  [{ owner: "acme" }, { owner: "acme", Owner: "other" }, DENY_ONLY],
  [{ owner: "acme" }, { OWNER: "acme" }, DENY_ONLY],
])("%j on %j", (when, input, expected) => {
  expect(verdicts(when, input)).toEqual(expected);
});

test("a pattern that makes other engines backtrack is matched on a long value", () => {
  const text = "a".repeat(1_000_000);
  expect(verdicts({ text: { pattern: "(a+)+b" } }, { text })).toEqual(NEITHER);
});

test("a refusal says what is wrong with which argument, and gives the author's reason", () => {
  const policy = permit([
    { rule: TOOL, when: { kind: "credit", amount: { maximum: 5 } } },
    { rule: TOOL, when: { kind: "refund", amount: { maximum: 100 } }, reason: "Ask finance" },
  ]);
  expect(policy.check({ tool: TOOL, input: { kind: "refund", amount: 500 } })).toEqual({
    verdict: "deny",
    rule: TOOL,
    reason: `The call is outside the \`when\` of ${TOOL}: amount must be at most 100, and is 500. Ask finance.`,
    hint: `Allowed: ${TOOL} when kind is credit and amount is at most 5, ${TOOL} when kind is refund and amount is at most 100.`,
  });
});

test("an ask takes over where an allow ends, and grants no more than it asks about", () => {
  const policy = policyOf({
    permissions: {
      allowed_tools: [{ rule: TOOL, when: { amount: { maximum: 100 } } }],
      ask: [{ rule: TOOL, when: { amount: { minimum: 101, maximum: 1000 } } }],
    },
  });
  const verdictOn = (amount) => policy.check({ tool: TOOL, input: { amount } }).verdict;
  expect([50, 500, 5000, undefined].map(verdictOn)).toEqual(["allow", "ask", "deny", "deny"]);
});

test("the tool stays on offer, as a conditional one", () => {
  const when = { owner: "acme" };
  for (const policy of [permit([{ rule: TOOL, when }]), permit(["*"], [{ rule: TOOL, when }])]) {
    expect(policy.filter([TOOL])).toEqual([TOOL]);
    expect(policy.access(TOOL)).toMatchObject({ access: "conditional", rule: TOOL });
  }
});

describe("with a scope", () => {
  const write = (policy, file_path, content) =>
    policy.check({ tool: "Write", input: { file_path, content } }).verdict;
  const when = { content: { pattern: ".*TODO.*" } };

  test("both must match", () => {
    const allowing = permit([{ rule: "Write(docs/**)", when }, "Write(notes/**)"]);
    const denying = permit(["Write"], [{ rule: "Write(docs/**)", when }]);
    const all = (policy) =>
      [
        ["docs/a", "TODO"],
        ["docs/a", "done"],
        ["src/a", "TODO"],
        ["notes/a", "done"],
      ].map((call) => write(policy, ...call));
    expect(all(allowing)).toEqual(["allow", "deny", "deny", "allow"]);
    expect(all(denying)).toEqual(["deny", "allow", "allow", "allow"]);
  });

  test("it says nothing of other ways to the path", () => {
    const allowing = permit([{ rule: "Write", when }, "Bash(git log *)"]);
    expect(allowing.verdict("Bash(git log > docs/a)")).toBe("deny");
    for (const rule of ["Write", "Write(docs/**)"])
      expect(permit(["*"], [{ rule, when }]).verdict("Bash(touch docs/a)")).toBe("allow");
  });

  test("it holds for the shell and for hosts", () => {
    const background = { run_in_background: true };
    const policy = permit(
      ["Bash", "WebFetch"],
      [
        { rule: "Bash(npm *)", when: background },
        { rule: "WebFetch(domain:example.com)", when: background },
      ],
    );
    const both = (tool, input) =>
      [input, { ...input, ...background }].map(
        (each) => policy.check({ tool, input: each }).verdict,
      );
    expect(both("Bash", { command: "env npm start" })).toEqual(["allow", "deny"]);
    expect(both("Bash", { command: "ls" })).toEqual(["allow", "allow"]);
    expect(both("WebFetch", { url: "https://a.example.com" })).toEqual(["allow", "deny"]);
  });
});

test("a rule names an argument as we do, whatever the host calls it", async () => {
  const policy = permit([{ rule: "Bash", when: { command: "ls" } }]);
  const guard = createGuard(policy, { tools: { run: { as: "Bash", args: { command: "cmd" } } } });
  const verdictOn = async (input) => (await guard.decide({ tool: "run", input })).verdict;
  expect(await verdictOn({ cmd: "ls" })).toBe("allow");
  expect(await verdictOn({ cmd: "pwd", command: "ls" })).toBe("deny");
});

test("many rules give the verdict that trying each alone gives", () => {
  const text = fc.constantFrom("a", "b", "c");
  const condition = fc.oneof(text, fc.array(text, { minLength: 1 }), fc.constant({ maximum: 1 }));
  const when = fc.dictionary(fc.constantFrom("x", "y"), condition, { minKeys: 1 });
  const rules = fc.array(when.map((each) => ({ rule: TOOL, when: each })));
  const value = fc.oneof(text, fc.array(text), fc.nat(2));
  const input = fc.dictionary(fc.constantFrom("x", "y"), value);
  const isIn = (wanted, each) => (wanted.maximum ? each <= 1 : [wanted].flat().includes(each));
  const isType = (wanted, each) => typeof each === (wanted.maximum ? "number" : "string");
  fc.assert(
    fc.property(rules, rules, input, (allows, denies, given) => {
      const holds = (test) => (rule) =>
        Object.entries(rule.when).every(([name, wanted]) =>
          test([given[name] ?? []].flat(), wanted),
        );
      const isAllowed = allows.some(
        holds(
          (all, wanted) =>
            all.length && all.every((each) => isType(wanted, each) && isIn(wanted, each)),
        ),
      );
      const isDenied = denies.some(
        holds((all, wanted) => all.some((each) => !isType(wanted, each) || isIn(wanted, each))),
      );
      const { verdict } = permit(allows, denies).check({ tool: TOOL, input: given });
      expect(verdict).toBe(isAllowed && !isDenied ? "allow" : "deny");
    }),
    { seed: 15, numRuns: 500 },
  );
});

test("a skill that only some arguments may be given to is on offer", () => {
  const policy = permit([{ rule: "Skill(deploy)", when: { args: "staging" } }]);
  expect(policy.filterSkills(["deploy", "erase"])).toEqual(["deploy"]);
});

describe("a rule on a file tool holds for each tool that its name grants", () => {
  const patch = (path, text) => `*** Begin Patch\n*** Add File: ${path}\n+${text}\n*** End Patch`;
  const WRITERS = {
    Write: (path, content) => ({ filePath: path, content }),
    write_file: (path, content) => ({ path, content }),
    create: (path, text) => ({ path, file_text: text }),
    mcp__fs__write_file: (path, content) => ({ path, content }),
    apply_patch: (path, text) => ({ input: patch(path, text) }),
  };
  const markdown = { rule: "Write", when: { file_path: { pattern: ".*\\.md" } } };
  const token = { rule: "Write", when: { content: { pattern: ".*TOKEN.*" } } };

  test.each(Object.entries(WRITERS))("%s", (tool, inputOf) => {
    const judge = (policy, path, text = "a", more = {}) =>
      policy.check({ tool, input: { ...more, ...inputOf(path, text) } }).verdict;
    const only = permit([markdown]);
    expect([judge(only, "a.md"), judge(only, "a.ts")]).toEqual(["allow", "deny"]);
    expect(judge(only, "a.ts", "a", { file_path: "a.md" })).toBe("deny");
    const denying = permit(["Write"], [markdown, token]);
    const denied = [judge(denying, "a.md"), judge(denying, "a.ts", "a TOKEN")];
    expect([judge(denying, "a.ts"), ...denied]).toEqual(["allow", "deny", "deny"]);
    const scoped = permit(["Write"], [{ ...token, rule: "Write(docs/**)" }]);
    const paths = ["docs/a", "src/a"];
    expect(paths.map((path) => judge(scoped, path, "TOKEN"))).toEqual(["deny", "allow"]);
    const asking = policyOf({ permissions: { allowed_tools: ["Write"], ask: [token] } });
    expect([judge(asking, "a.ts"), judge(asking, "a.ts", "TOKEN")]).toEqual(["allow", "ask"]);
  });
});
