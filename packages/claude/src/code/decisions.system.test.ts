import { expect } from "vitest";
import { replayDecisions } from "../../../host-kit/test/replay-decisions.js";
import { CLAUDE, createWorld } from "../../test/world.js";
import { claudeCode } from "./claude-code.js";

replayDecisions({
  async connect(script) {
    const world = await createWorld(script);
    world.env.CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR = "1";
    return { world, adapter: claudeCode({ executable: CLAUDE, noSandbox: true }) };
  },
  addServers: (world, mcpServers) => world.write("~/.claude.json", JSON.stringify({ mcpServers })),
  leftOut: { "web call": 4 },
  checkResult({ isError, text: said }, { verdict, text, decisions }) {
    expect(decisions, text).toHaveLength(1);
    if (verdict !== "allow") expect(isError, text).toBe(true);
    // An exit status shows that the command ran.
    else if (isError) expect(said, text).toMatch(/^Exit code \d/);
  },
});
