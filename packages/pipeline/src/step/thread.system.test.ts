import { expect, test } from "vitest";
import { prompt, scriptedRun } from "../../test/scripted-run.js";

/** Steps of one thread, each after the one before. */
const chain = (...steps) =>
  steps.map(([id, rest], index) =>
    prompt(id, "builder", {
      thread: "t",
      dependencies: steps.slice(0, index).map(([each]) => each),
      ...rest,
    }),
  );
const longest = (text, letter) =>
  Math.max(0, ...(text.match(new RegExp(`${letter}{2,}`, "g")) ?? []).map(({ length }) => length));

test("a step is told its thread's replies, as far as its fidelity and the cap allow", async () => {
  const steps = chain(
    ["a", { handover: { compaction: { trigger: "token_limit_80%" } } }],
    ["b"],
    ["full"],
    ["compact", { fidelity: "compact" }],
    ["fresh", { fidelity: "fresh" }],
    ["other", { thread: "u" }],
  );
  const replies = ["Ä".repeat(60_000), "Ö".repeat(60_000)];
  const { run, turns } = scriptedRun(steps, (_, number) => replies[number - 1]);
  await run();
  expect(turns.map(({ prompt: text }) => [longest(text, "Ä"), longest(text, "Ö")])).toEqual([
    [0, 0],
    [60_000, 0],
    [0, 60_000],
    [500, 500],
    [0, 0],
    [0, 0],
  ]);
});

test.each([
  ["the gist", /A summary:\n```\nthe gist\n```\n\n## Your task\n\nDo b/],
  ["", /a replied:\n```\nfirst words/],
])("a summary of %j", async (summary, expected) => {
  const steps = chain(["a"], ["b", { fidelity: "summary" }]);
  const { run, turns } = scriptedRun(steps, (_, number) => ["first words", summary][number - 1]);
  await run();
  expect(turns[1].policy.persona.name).toBe("summarizer");
  expect(turns[1].prompt).toContain("first words");
  expect(turns[2].prompt).toMatch(expected);
});
