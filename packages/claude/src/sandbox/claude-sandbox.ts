import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Launch, ReportOptions } from "@personakit/core";
import { findProgram } from "@personakit/core/internal";
import type { SandboxOptions } from "@personakit/host-kit";
import { type Block, planSandbox, type Sandbox, type SandboxPlan } from "@personakit/sandbox";
import { COUNTS_TURNS } from "../code/turn-limit.js";
import { configFolder } from "../folders.js";
import { readUsersLimits } from "./users-limits.js";

/** Our sandbox, as Claude Code needs it. */
export interface ClaudeSandboxPlan extends Omit<SandboxPlan, "open"> {
  /** Absent when there is no bash to run commands in, and then each line must be safe in zsh too. */
  readonly bash: string | undefined;
  /** For Claude Code's settings. Its own sandbox cannot start inside ours, so ours takes on its limits. */
  readonly settings: { readonly sandbox?: { readonly enabled: false } };
  /** `program` is Claude Code, which its shell calls for `grep` and `find`. */
  open(program: string, onBlock: (block: Block) => void): Sandbox;
}

/** The start of the script with which Claude Code saves the user's aliases. A command's never starts so. */
const SNAPSHOT =
  /^\s*(?:\\builtin echo '[\w -]+'\s+)?SNAPSHOT_FILE=.*\/(snapshot-[\w-]+\.sh)['"]?\n/;

/**
 * The end of the script for a call of the Bash tool. Claude Code leaves the input of a line with a
 * here-document open, and a program that reads it, as `tea comment` does, would wait for ever.
 */
const TOOL_CALL = /pwd -P >\| [^\n]*cwd\b[^\n]*$/;

/** Works out how Claude Code's commands will be held. It changes nothing. */
export function planClaudeSandbox(
  launch: Launch,
  options: SandboxOptions &
    Pick<ReportOptions, "hold"> & {
      readonly readsUserSettings: boolean;
      readonly runsCode?: boolean;
      readonly variables?: Readonly<Record<string, string>>;
    },
): ClaudeSandboxPlan {
  const { env, policy } = launch;
  const plan = planSandbox(launch, { ...options, turns: COUNTS_TURNS });
  const narrowBy = plan.isolated && options.readsUserSettings ? readUsersLimits(env) : undefined;
  function snapshotOf(args: readonly string[]): string[] {
    const name = SNAPSHOT.exec(args.at(-1) ?? "")?.[1];
    if (!name) return [];
    // Other sessions run the other snapshots outside any sandbox, so only this one is opened.
    const file = join(configFolder(env), "shell-snapshots", name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, "", { flag: "wx" });
    return [file];
  }
  return {
    ...plan,
    bash: findProgram("bash", { root: policy.root, env }),
    settings: plan.isolated ? { sandbox: { enabled: false } } : {},
    open: (program, onBlock) =>
      plan.open({
        onBlock,
        narrowBy,
        variables: options.variables ?? {},
        hostPaths: [program],
        writableFor: snapshotOf,
        takesNoInput: (args) => TOOL_CALL.test(args.at(-1)?.slice(-4096) ?? ""),
      }),
  };
}

/** The variables that make Claude Code run its commands through a sandbox, whatever the user's own shell is. */
export function shellVariables(
  { bash }: ClaudeSandboxPlan,
  sandbox: Sandbox,
): Record<string, string> {
  const { hostFolder } = sandbox;
  return {
    ...(bash && { CLAUDE_CODE_SHELL: sandbox.shell() }),
    // A read that it answered itself would see the files from outside the sandbox.
    CLAUDE_CODE_DISABLE_IN_PROCESS_SHELL_READS: "1",
    // A command leaves its last folder there, for the next.
    ...(hostFolder && { CLAUDE_CODE_TMPDIR: hostFolder }),
  };
}
