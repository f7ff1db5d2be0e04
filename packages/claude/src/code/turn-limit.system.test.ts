import { query } from "@anthropic-ai/claude-agent-sdk";
import { expect, test } from "vitest";
import { bash, runTurn } from "../../test/turns.js";
import { createWorld } from "../../test/world.js";
import { agentOptions } from "../agent-sdk/agent-options.js";

const NAMES = ["one", "two", "three"];
const STEPS = NAMES.map((name) => bash(`mkdir ${name}`));

test("a run stops after maxTurns replies, and says why", async () => {
  const world = await createWorld(STEPS);
  await expect(runTurn(world.launch("tools: Bash\nmaxTurns: 2"))).rejects.toThrow("maxTurns of 2");
  expect(NAMES.map(world.exists)).toEqual([true, true, false]);
});

test("a run that answers in its last turn completes", async () => {
  const world = await createWorld([STEPS[0], "All over."]);
  const { done } = await runTurn(world.launch("tools: Bash\nmaxTurns: 2"));
  expect(done).toMatchObject({ status: "completed", reply: "All over." });
});

test.each([
  [9, [true, true, false]],
  [1, [true, false, false]],
])("the Agent SDK takes the lower of the persona's 2 and the caller's %i", async (own, made) => {
  const world = await createWorld(STEPS);
  const options = await agentOptions(world.launch("tools: Bash\nmaxTurns: 2"), { maxTurns: own });
  for await (const message of query({ prompt: "go", options }))
    if (message.type === "result") break;
  expect(NAMES.map(world.exists)).toEqual(made);
});
