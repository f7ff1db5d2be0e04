import { createPolicy, parsePersona } from "@personakit/core";
import { expect, test } from "vitest";
import { createWorld } from "../test/world.js";
import { createClaudeGuard } from "./guard.js";
import { claudeHook } from "./hook/claude-hook.js";

// No host is started, since a call that got through would leave the machine.
test("a remote agent is refused, and no other", async () => {
  const guard = createClaudeGuard((await createWorld()).launch("tools: Agent").policy, {});
  const start = (isolation) => guard.decide({ tool: "Agent", input: { prompt: "p", isolation } });
  expect(await start("remote")).toMatchObject({ verdict: "deny", hint: "Leave out isolation." });
  expect((await start(undefined)).verdict).toBe("allow");
});

test("a hook whose policy has no tally does not take each call for the first", () => {
  const text = "---\npermissions: { allowed_tools: [{ rule: note, max_calls: 1 }] }\n---\n";
  const event = { tool_name: "note", tool_input: {} };
  expect(() => claudeHook.answer(createPolicy(parsePersona(text)), event)).toThrow("no tally");
});
