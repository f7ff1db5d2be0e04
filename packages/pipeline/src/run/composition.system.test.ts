import { expect, test, vi } from "vitest";
import { COMPOSITIONS, checkComposition } from "../../test/compositions.js";
import { command, scriptedRun, statuses } from "../../test/scripted-run.js";
import { answerGate } from "../index.js";

test.each(COMPOSITIONS)("$name", (each) => checkComposition(each));

const GATED = [
  { id: "ok", gate: { type: "approval", message: "Ship {{ input }}?" } },
  command("ship", "true", { dependencies: ["ok"] }),
];

test("a gate waits across a restart, and a refusal is asked again", async () => {
  const { run, events } = scriptedRun(GATED);
  const askAtGate = vi.fn(async () => false);
  const refused = await run({ input: "it", askAtGate });
  expect([askAtGate.mock.calls[0][0].message, ...statuses(refused)]).toEqual([
    "Ship it?",
    "failed",
    "pending",
  ]);
  expect(() => answerGate(refused.dir)).toThrow("No gate waits");

  const stop = new AbortController();
  const onEvent = ({ type }) => type === "gate" && stop.abort();
  expect((await run({ resume: true, signal: stop.signal, onEvent })).status).toBe("stopped");
  expect(answerGate(refused.dir)).toBe("ok");
  events.length = 0;
  expect(statuses(await run({ resume: true }))).toEqual(["completed", "completed"]);
  expect(events.some(({ type }) => type === "gate")).toBe(false);
});

test("a gate that nobody answers fails at its timeout", async () => {
  const { steps } = await scriptedRun([{ id: "ok", gate: { timeout: "1ms" } }]).run();
  expect(steps[0].error).toBe("Nobody approved it in time.");
});
