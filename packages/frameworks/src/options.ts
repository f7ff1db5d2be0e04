import type { GuardOptions } from "@personakit/core";

/** What each framework's guard takes after the policy. */
export interface FrameworkOptions
  extends Pick<GuardOptions, "tools" | "attended" | "shell" | "tally" | "onDecision"> {
  /** Where your tools start relative paths. Defaults to the process's folder. */
  readonly cwd?: string | undefined;
  /** Accepts the text check alone for a shell, as when you run it in a sandbox of your own. */
  readonly noSandbox?: boolean | undefined;
  /** Says that you stop the run after the persona's `maxTurns`. */
  readonly countsTurns?: boolean | undefined;
  /** Tools whose calls the guard cannot see, to offer if the persona allows all their calls. */
  readonly unchecked?: readonly string[] | undefined;
}
