import type { Rule } from "../../persona/rules/rule.js";
import type { ShellCommand } from "../../shell/analysis/effects.js";

/**
 * Whether a shell rule is about pushes to a remote's default branch, which git calls `origin/HEAD`,
 * or to the branches that it already has, `refs/remotes/*`. Only the remote knows which those are,
 * so the sandbox holds such a rule.
 */
export function namesRemoteBranch({ scope }: Rule): boolean {
  return (
    scope?.kind === "command" && /^git +push .*(?:\/HEAD| refs\/remotes\/\*)$/.test(scope.pattern)
  );
}

/** Whether a command is `git push`, however it is spelt. */
export function isPush({ calls: [git, subcommand] }: ShellCommand): boolean {
  return git?.name === "git" && subcommand?.name === "push";
}

/** Whether a command is `git push REMOTE HEAD`, with git asked for the name in place of `HEAD`. */
export function pushesCurrentBranch({ source }: ShellCommand): boolean {
  return /^git push (?:-u |--set-upstream )?\w+ ("?)\$\(git (?:branch --show-current|rev-parse --abbrev-ref HEAD)\)\1(?: 2>&1)?$/.test(
    source,
  );
}
