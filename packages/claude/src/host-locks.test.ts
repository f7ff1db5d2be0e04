import { expect, test } from "vitest";
import { CLAUDE, createWorld } from "../test/world.js";
import { createJudge } from "./agent-sdk/judge.js";
import { outfitSession } from "./code/outfit.js";
import { planLaunch } from "./code/plan.js";

// No host is started, since a call that got through would leave the machine.
test("Claude Code and the Agent SDK refuse a remote agent, and no other", async () => {
  const launch = (await createWorld()).launch("tools: Agent");
  const host = { model: "m", builtIns: [], mcpTools: [], mcpServers: [], skills: [] };
  const plan = planLaunch(launch, { executable: CLAUDE });
  const { veto } = outfitSession(plan, { write: (name) => name }, host, { builtIns: [] });
  for (const decide of [veto, createJudge(launch.policy, [], false)]) {
    const start = (isolation) => decide({ tool: "Agent", input: { prompt: "p", isolation } });
    expect(await start("remote")).toMatchObject({ verdict: "deny", hint: "Leave out isolation." });
    expect((await start(undefined))?.verdict).not.toBe("deny");
  }
});
