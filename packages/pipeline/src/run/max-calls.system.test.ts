import { createGuard } from "@personakit/core";
import { expect, test } from "vitest";
import { prompt, scriptedRun } from "../../test/scripted-run.js";

const CLERK =
  "---\nname: clerk\npermissions: { allowed_tools: [{ rule: note, max_calls: 1 }] }\n---\nFile.";

test("a step's retries share its max_calls, and the next step has its own", async () => {
  const verdicts = [];
  const steps = [
    prompt("a", "clerk", { retry: { max_attempts: 2, base_delay: "1ms" } }),
    prompt("b", "clerk", { dependencies: ["a"] }),
  ];
  async function answer({ policy }, turn) {
    verdicts.push((await createGuard(policy).decide({ tool: "note" })).verdict);
    if (turn === 1) throw new Error("Try again.");
    return "done";
  }
  await scriptedRun(steps, answer, { ".mew/personas/clerk/PERSONA.md": CLERK }).run();
  expect(verdicts).toEqual(["allow", "deny", "allow"]);
});
