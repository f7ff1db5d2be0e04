import { expect, test } from "vitest";
import { permit, policyOf } from "../../test/project.js";
import { createGuard, createTally, parseCall, settleCall } from "../index.js";

const REFUND = "mcp__billing__refund";
const refund = (amount) => ({ tool: REFUND, input: { amount } });
const twice = { rule: REFUND, when: { amount: { maximum: 100 } }, max_calls: 2 };

async function verdictsOf(guard, calls) {
  const decisions = await Promise.all(
    calls.map((call) => guard.decide(typeof call === "string" ? parseCall(call) : call)),
  );
  return decisions.map(({ verdict }) => verdict).join();
}

test("calls in flight share the count, and refused ones use none", async () => {
  const guard = createGuard(permit([twice]));
  expect(await verdictsOf(guard, [500, 1, 500, 2, 3].map(refund))).toBe(
    "deny,allow,deny,allow,deny",
  );
  expect(await guard.decide(refund(1))).toMatchObject({
    rule: REFUND,
    reason: `${REFUND} has granted its 2 calls (max_calls).`,
  });
});

test("guards count apart unless they share a tally, and check counts nothing", async () => {
  const [policy, tally] = [permit([twice]), createTally()];
  const calls = [refund(1), refund(1)];
  expect(await verdictsOf(createGuard(policy, { tally }), calls)).toBe("allow,allow");
  expect(await verdictsOf(createGuard(permit([twice]), { tally }), calls)).toBe("deny,deny");
  expect(await verdictsOf(createGuard(policy), calls)).toBe("allow,allow");
  expect(policy.check(refund(1)).verdict).toBe("allow");
});

test("settleCall counts on its policy", async () => {
  const policy = permit([twice]);
  const guard = { decide: (call) => settleCall(policy, call) };
  expect(await verdictsOf(guard, [1, 2, 3].map(refund))).toBe("allow,allow,deny");
});

test("one count covers all the tools of a rule", async () => {
  const guard = createGuard(permit([{ rule: "mcp__mail", max_calls: 2 }]));
  const calls = ["mcp__mail__send", "mcp__mail__draft", "mcp__mail__reply"];
  expect(await verdictsOf(guard, calls)).toBe("allow,allow,deny");
});

test.each([false, true])(
  "only a rule that a call needs is counted (reversed: %s)",
  async (reversed) => {
    const rules = [
      { rule: "Write(docs/**)", max_calls: 1 },
      { rule: "Write(src/**)", max_calls: 1 },
      "Write(docs/notes.md)",
    ];
    const guard = createGuard(permit(reversed ? rules.reverse() : rules));
    const calls = ["docs/notes.md", "docs/a", "docs/b", "src/a", "src/b", "docs/notes.md"];
    expect(
      await verdictsOf(
        guard,
        calls.map((path) => `Write(${path})`),
      ),
    ).toBe("allow,allow,deny,allow,deny,allow");
  },
);

test("a call that the host refuses, or judges again, is not counted twice", async () => {
  const guard = createGuard(permit([twice]));
  const refused = guard.begin(refund(1));
  refused.overrule({ verdict: "deny", rule: null, reason: "Declined.", hint: "" }, "person");
  refused.end();
  refused.end();
  const replaced = guard.begin(refund(1));
  replaced.replaceInput({ amount: 2 });
  expect(replaced.end()).not.toHaveProperty("counted");
  expect(await verdictsOf(guard, [1, 2].map(refund))).toBe("allow,deny");
});

test("a declined question gives its call back", async () => {
  const policy = policyOf({
    permissions: {
      allowed_tools: [{ rule: "Bash(deploy *)", max_calls: 1 }],
      ask: ["Bash(make *)"],
    },
  });
  const answers = [false, true, true];
  const guard = createGuard(policy, { approve: async () => answers.shift() });
  const verdicts = [];
  for (const _ of [1, 2, 3]) verdicts.push(await verdictsOf(guard, ["Bash(make && deploy)"]));
  expect(verdicts).toEqual(["deny", "allow", "deny"]);
});

test.each([
  ["gh pr comment 1 | tail -1", "allow"],
  ["timeout 9 gh pr comment 1", "allow"],
  ["gh pr comment 1; gh pr comment 2", "deny"],
  ["for n in 1 2; do gh pr comment 1; done", "deny"],
  ["while true; do gh pr comment 1; done", "deny"],
  ["f() { gh pr comment 1; f; }; f", "deny"],
  ["echo 1 2 | xargs -I n gh pr comment 1", "deny"],
])("one call runs a counted command once: %s: %s", async (line, verdict) => {
  const policy = permit([{ rule: "Bash(gh pr comment *)", max_calls: 5 }, "Bash(xargs *)"]);
  expect(await verdictsOf(createGuard(policy), [`Bash(${line})`])).toBe(verdict);
});

test("a redirect cannot write under a counted rule", () => {
  const policy = permit([{ rule: "Write(docs/**)", max_calls: 1 }, "Bash(git log *)"]);
  expect(policy.verdict("Bash(git log > docs/a)")).toBe("deny");
});

test.each([
  ["mcp__mail__send", "mcp__mail__send", "mcp__mail__read"],
  ["Bash(git push*)", "Bash(git push)", "Bash(git status)"],
  ["Write(out/**)", "Write(out/a)", "Write(a)"],
])("an ask for the same call does not lift the count of %s", async (rule, call, other) => {
  const policy = policyOf({
    permissions: { allowed_tools: [{ rule, max_calls: 2 }], ask: [rule, other] },
  });
  const guard = createGuard(policy, { approve: async () => true });
  expect(await verdictsOf(guard, [other, call, call, call, other])).toBe(
    "allow,allow,allow,deny,allow",
  );
});
