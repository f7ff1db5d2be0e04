import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Options } from "@anthropic-ai/claude-agent-sdk";
import { PersonaError, type Policy } from "@personakit/core";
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

/**
 * Fills the shell in, and moves the settings beside it, where no sandboxed command sees them. On the command
 * line, other users could read their variables.
 */
function withSettingsFile(args: readonly string[], shell: string): string[] {
  const placeholder = JSON.stringify(SHELL_PLACEHOLDER);
  const at = args.findIndex((arg) => arg.includes(placeholder));
  const [, flag = "", settings] = /^(--settings=)?(\{.*)$/s.exec(args[at] ?? "") ?? [];
  if (!settings) {
    const message =
      "Claude Code would start without the persona's settings. Pass the options of agentOptions to query() unchanged.";
    throw PersonaError.of("unsafe-option", message);
  }
  const file = join(dirname(shell), `${randomUUID()}.json`);
  writeFileSync(
    file,
    settings.replace(placeholder, () => JSON.stringify(shell)),
    { mode: 0o600 },
  );
  return args.with(at, flag + file);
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
      const filled = withSettingsFile(args, variables.CLAUDE_CODE_SHELL ?? "");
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
