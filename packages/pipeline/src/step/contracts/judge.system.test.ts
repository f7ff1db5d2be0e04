import { once } from "node:events";
import { expect, test } from "vitest";
import { command, output, prompt, scriptedRun } from "../../../test/scripted-run.js";

const judged = (contract, script = "echo the-report > report.md", rest = output("report.md")) => [
  command("work", script, { ...rest, handover: { contract } }),
];
const REVIEW = { type: "agent_review", persona: "builder", criteria: ["Fits {{ input }}"] };
const verdict = (word) => JSON.stringify({ verdict: word, reason: "Too short." });

test("a judge has its persona's prompt and the work, and can only read", async () => {
  const files = {
    "criteria.md": "Be brief.",
    ".claude/agents/critic.md": "---\nname: critic\ndescription: x\n---\nYou find fault.\n",
  };
  const contract = { ...REVIEW, persona: "critic", criteria_path: "criteria.md", model: "small" };
  const { run, turns } = scriptedRun(judged(contract), () => verdict("pass"), files);
  expect((await run({ input: "the brief" })).status).toBe("completed");
  const [{ prompt: text, system, policy, model }] = turns;
  expect([system.trim(), model]).toEqual(["You find fault.", "small"]);
  expect(text).toMatch(/1\. Be brief\.\n2\. Fits the brief[\s\S]*the-report/);
  const calls = [
    ["Read", { file_path: "app.txt" }],
    ["Write", { file_path: "report.md" }],
    ["Edit", { file_path: "app.txt" }],
    ["Bash", { command: "git commit -am x" }],
    ["mcp__forge__merge", {}],
  ];
  const allowed = calls.filter(([tool, input]) => policy.check({ tool, input }).verdict !== "deny");
  expect(allowed.map(([tool]) => tool)).toEqual(["Read"]);
});

test.each([
  [`So:\n\`\`\`json\n${verdict("WARN")}\n\`\`\``, "completed", /with a warning: Too short/],
  [`It says ${verdict("pass")}, but: ${verdict("fail")}`, "failed", /is broken\. Too short/],
  ["Looks fine to me.", "failed", /builder gave no verdict/],
])("the reply %j ends as %s", async (reply, status, said) => {
  const { run, events } = scriptedRun(judged(REVIEW), () => reply);
  expect((await run()).status).toBe(status);
  expect(JSON.stringify(events)).toMatch(said);
});

test.each([
  [0.5, undefined],
  [0.75, expect.stringMatching(/2 of 4 criteria pass.*\n- c: No\.\n- d: Not answered/)],
])("an llm_judge's share is of the criteria asked: %d", async (threshold, error) => {
  const criteria = [1, 1, 2, 3, 9].map((number) => ({ number, pass: number !== 3, reason: "No." }));
  const contract = { type: "llm_judge", criteria: ["a", "b", "c", "d"], threshold };
  const { run } = scriptedRun(judged(contract), () => JSON.stringify({ criteria }));
  expect((await run()).steps[0].error).toEqual(error);
});

test("a judge sees commits and loose changes, but no file that it may not read", async () => {
  const script = `echo committed >> app.txt; git -c user.name=a -c user.email=a@example.com commit -qam x
    echo loose > "né w.txt"; echo hunter2 > .env; seq 50000 > z.txt`;
  const contract = { ...REVIEW, persona: "researcher" };
  const { run, turns } = scriptedRun(judged(contract, script, {}), () => verdict("pass"));
  await run();
  expect(turns[0].prompt).toMatch(/\+committed[\s\S]*\+loose[\s\S]*in full \(2\): \.env, z\.txt/);
  expect(turns[0].prompt).not.toMatch(/hunter2|\+50000/);
});

test("a judge that is unknown, or whose host would lose a limit, stops the run before it starts", async () => {
  const unknown = scriptedRun(judged({ ...REVIEW, persona: "nobody" }));
  await expect(unknown.run()).rejects.toThrow("nobody");
  const handover = { contract: REVIEW };
  const { run, adapter, turns } = scriptedRun([prompt("work", "builder", { handover })]);
  adapter.compile = () => ({ limits: [] });
  await expect(run()).rejects.toThrow("a judge's tools");
  expect(turns).toEqual([]);
});

test("a judge that times out has not rejected the work", async () => {
  const contract = { ...REVIEW, timeout: "50ms", on_failure: "rejected" };
  const { run } = scriptedRun(judged(contract), async ({ signal }) => {
    if (!signal.aborted) await once(signal, "abort");
  });
  const { status, steps } = await run();
  expect([status, steps[0].error]).toEqual(["failed", expect.stringContaining("after 0.05 s")]);
});
