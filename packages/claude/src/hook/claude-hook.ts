import type { Hook } from "@personakit/core";
import { createClaudeGuard } from "../guard.js";
import { hookFiles } from "./hook-files.js";
import { callOfHookInput, hookOutput } from "./protocol.js";

/** Answers a PreToolUse event. Our `ask` becomes Claude Code's own prompt, and its other prompts remain. */
export const claudeHook: Hook = {
  projectFolder: (env) => env.CLAUDE_PROJECT_DIR,
  protect: hookFiles,
  answer(policy, event) {
    const open = createClaudeGuard(policy, { attended: true }).begin(callOfHookInput(event));
    return hookOutput(open.end(), { approves: false });
  },
};
