import { spawn } from "node:child_process";
import type { Options } from "@anthropic-ai/claude-agent-sdk";
import type { Policy } from "@personakit/core";
import type { Block, Sandbox } from "@personakit/sandbox";
import { refusal } from "../guard.js";
import { type ClaudeSandboxPlan, shellVariables } from "../sandbox/claude-sandbox.js";

/** Stands in the options for the sandbox's shell, which exists only while a query runs. */
export const SHELL_PLACEHOLDER = "/personakit/bash";

/** A way to start Claude Code, and the policy for the calls of what it has started. */
interface SandboxedProcess {
  readonly policy: Policy;
  readonly spawnClaudeCodeProcess: NonNullable<Options["spawnClaudeCodeProcess"]>;
}

/** Opens the sandbox when a query starts Claude Code, and closes it when the last such process ends. */
export function sandboxedProcess(
  policy: Policy,
  plan: ClaudeSandboxPlan,
  own: Options,
  onBlock: (block: Block) => void,
): SandboxedProcess {
  let sandbox: Sandbox | undefined;
  let running = 0;
  const unsandboxed = refusal(
    "Claude Code was not started through agentOptions, so it has no sandbox.",
  );
  return {
    policy: { ...policy, check: (call) => sandbox?.policy.check(call) ?? unsandboxed },
    spawnClaudeCodeProcess({ command, args, cwd, env, signal }) {
      sandbox ??= plan.open(command, onBlock);
      const variables = shellVariables(plan, sandbox);
      const shell = JSON.stringify(variables.CLAUDE_CODE_SHELL);
      const filled = args.map((arg) => arg.replace(JSON.stringify(SHELL_PLACEHOLDER), () => shell));
      const child = spawn(command, filled, { cwd, env: { ...env, ...variables }, signal });
      child.stderr.setEncoding("utf8").on("data", (text) => own.stderr?.(text));
      running++;
      return child.once(child.pid ? "exit" : "error", () => {
        if (--running > 0) return;
        sandbox?.close().catch(() => {});
        sandbox = undefined;
      });
    },
  };
}
