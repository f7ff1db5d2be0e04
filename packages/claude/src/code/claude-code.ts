import { type Adapter, compileFor, type Launch } from "@personakit/core";
import { examineClaude } from "../doctor/examine.js";
import { compileSubagent } from "../export/subagent.js";
import { claudeHook } from "../hook/claude-hook.js";
import { readSetup } from "../setup/read-setup.js";
import { openSession } from "./open-session.js";
import { type ClaudeCodeOptions, type Plan, planLaunch } from "./plan.js";
import { runTurn } from "./run-turn.js";

/** The adapter that runs personas in Claude Code, with every call decided in this process. */
export function claudeCode(options: ClaudeCodeOptions = {}): Adapter {
  const adapter: Adapter = {
    contract: 1,
    name: "claude",
    // Skills and plugins can carry hooks, and the rest is run or read at the next start.
    protect: ["~/.claude/{skills,commands,plugins,shell-snapshots,session-env}"],
    appendsPrompt: true,
    projectSetup: (place) => readSetup(place).items,
    compile(launch) {
      const { limits, diagnostics, sandbox } = planLaunch(launch, options);
      return { limits, diagnostics, mountsBorrowed: sandbox.mountsBorrowed };
    },
    async *run(launch, turn) {
      yield* runTurn(await soundPlan(launch), turn);
    },
    doctor: (context) => examineClaude(context, options.executable),
    hook: claudeHook,
    export: (launch, where) => compileSubagent(launch, { ...options, ...where }),
    open: async (launch) => openSession(await soundPlan(launch)),
  };

  /** Plans afresh, as files may have changed, and throws if a limit would be lost. */
  async function soundPlan(launch: Launch): Promise<Plan> {
    const plan = planLaunch(launch, options);
    await compileFor({ ...adapter, compile: () => plan }, launch);
    return plan;
  }
  return adapter;
}
