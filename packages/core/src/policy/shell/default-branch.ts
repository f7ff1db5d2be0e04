import type { Rule } from "../../persona/rules/rule.js";
import type { ShellCommand } from "../../shell/analysis/effects.js";

/**
 * Whether a shell rule is about pushes to a remote's default branch, which git calls `origin/HEAD`.
 * Only the remote knows which branch that is, so the sandbox holds such a rule.
 */
export function namesDefaultBranch({ scope }: Rule): boolean {
  return scope?.kind === "command" && /^git +push .*\/HEAD$/.test(scope.pattern);
}

/** Whether a command is `git push`, however it is spelt. */
export function isPush({ calls: [git, subcommand] }: ShellCommand): boolean {
  return git?.name === "git" && subcommand?.name === "push";
}
