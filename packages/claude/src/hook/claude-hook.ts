import { type CallTally, type Hook, PersonaError } from "@personakit/core";
import { createClaudeGuard } from "../guard.js";
import { hookFiles } from "./hook-files.js";
import { callOfHookInput, hookOutput, sessionOfHookInput } from "./protocol.js";

/** A count in this process alone would take every call for the first. */
const NO_TALLY: CallTally = {
  count: () => 0,
  take() {
    const message =
      "This call counts towards max_calls, and the hook's policy has no tally. Use persona hook, or give createPolicy a tally that outlasts the process.";
    throw PersonaError.of("uncounted-call", message);
  },
  giveBack() {},
};

/** Answers a PreToolUse event. Our `ask` becomes Claude Code's own prompt, and its other prompts remain. */
export const claudeHook: Hook = {
  projectFolder: (env) => env.CLAUDE_PROJECT_DIR,
  protect: hookFiles,
  session: sessionOfHookInput,
  answer(policy, event) {
    const { tally = NO_TALLY } = policy;
    const open = createClaudeGuard(policy, { attended: true, tally }).begin(callOfHookInput(event));
    return hookOutput(open.end(), { approves: false });
  },
};
