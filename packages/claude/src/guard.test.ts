import { expect, test } from "vitest";
import { createWorld } from "../test/world.js";
import { createClaudeGuard } from "./guard.js";

// No host is started, since a call that got through would leave the machine.
test("a remote agent is refused, and no other", async () => {
  const guard = createClaudeGuard((await createWorld()).launch("tools: Agent").policy, {});
  const start = (isolation) => guard.decide({ tool: "Agent", input: { prompt: "p", isolation } });
  expect(await start("remote")).toMatchObject({ verdict: "deny", hint: "Leave out isolation." });
  expect((await start(undefined)).verdict).toBe("allow");
});
