import {
  advisoryLimits,
  type Diagnostic,
  type Launch,
  type LimitReport,
  listLimits,
} from "@personakit/core";

/** The user's say in the sandbox, for one run. */
export interface SandboxOptions {
  /** Hosts to open, as `--allow-domain` gives them. */
  readonly allowDomains?: readonly string[] | undefined;
  /** Runs on the text check alone, as `--no-sandbox` does. */
  readonly noSandbox?: boolean | undefined;
}

/** How Claude Code's sandbox holds the limits that the text of a command cannot. */
export interface SandboxPlan {
  /** The value of Claude Code's `sandbox` setting. Absent when no sandbox is used. */
  readonly settings?: object;
  /** Only the limits that need a sandbox. These replace the adapter's own reports. */
  readonly limits: LimitReport[];
  readonly diagnostics: Diagnostic[];
  /** What to add to a network refusal. */
  readonly networkHint?: string;
}

/** Decides whether a launch needs Claude Code's sandbox, and with which settings. */
export function planSandbox({ policy }: Launch, { noSandbox }: SandboxOptions = {}): SandboxPlan {
  const advisory = advisoryLimits(policy.persona, { root: policy.root }).filter(
    ({ kind }) => kind !== "command",
  );
  const limits = listLimits(policy.persona)
    .filter(({ name }) => !noSandbox && advisory.some(({ limit }) => name.endsWith(limit)))
    .map(({ name }) => ({ limit: name, status: "lost" as const, reason: "Pass --no-sandbox." }));
  return { limits, diagnostics: [] };
}
