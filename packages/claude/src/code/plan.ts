import { delimiter, resolve } from "node:path";
import { type Compiled, type Launch, type LimitReport, listLimits } from "@personakit/core";
import { type ModelOptions, resolveModel } from "../models/resolve-model.js";
import { planSandbox, type SandboxOptions } from "../sandbox/plan-sandbox.js";
import { findExecutable, splitPath } from "./executable.js";
import { unreadableInstructions } from "./instructions.js";
import { projectFolders, readProjectRules } from "./project-settings.js";

/** Options of `claudeCode`. */
export interface ClaudeCodeOptions extends SandboxOptions, ModelOptions {
  /** The path of Claude Code. Defaults to `claude` on PATH, outside the project. */
  readonly executable?: string | undefined;
  /** Files of MCP servers to start beside the user's own, in the format of `.mcp.json`. */
  readonly mcpConfig?: readonly string[] | undefined;
}

/** How Claude Code is started for one persona, whichever tools it turns out to have. */
export interface Plan extends Compiled {
  readonly launch: Launch;
  readonly executable: string;
  readonly args: readonly string[];
  readonly env: Launch["env"];
  readonly settings: Readonly<Record<string, unknown>>;
  readonly provider: string;
  readonly networkHint: string | undefined;
}

/** Set in both the environment and our settings, since the user's settings beat the former. */
const PINNED_ENV = {
  // These two turn hooks off.
  CLAUDE_CODE_SIMPLE: "0",
  CLAUDE_CODE_SAFE_MODE: "0",
  // Teammates are other processes, which our hook does not reach.
  CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: "0",
  // With --add-dir, this loads a project's CLAUDE.md without its settings.
  CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: "1",
};

const LOCKED_SETTINGS = {
  disableAllHooks: false,
  disableSkillShellExecution: true,
  // A session sent to the background would outlive the process that decides its calls.
  disableAgentView: true,
  // Memory is written without a tool call, and read by the next persona.
  autoMemoryEnabled: false,
};

/** Works out the command line and settings. It starts nothing and writes nothing. */
export function planLaunch(launch: Launch, options: ClaudeCodeOptions): Plan {
  const model = resolveModel(launch, options);
  const sandbox = planSandbox(launch, options);
  const { deny, ask, diagnostics } = readProjectRules(launch);
  const { own, cloned } = splitPath(launch);
  const routing = Object.entries(model.env)
    .filter(([name, value]) => value === undefined || value !== launch.env[name])
    .map(([name, value]) => [name, value ?? ""]);
  const sandboxed = new Map(sandbox.limits.map((report) => [report.limit, report]));

  return {
    launch,
    executable: findExecutable(launch, options.executable),
    args: [
      "--setting-sources=user",
      ...projectFolders(launch).map((folder) => `--add-dir=${folder}`),
      ...(options.mcpConfig ?? []).map((file) => `--mcp-config=${resolve(file)}`),
      ...(model.model ? [`--model=${model.model}`] : []),
    ],
    // Read only at the start, since the sandbox's part writes a file.
    get env() {
      // An allowed `git` must not turn out to be the project's own program of that name.
      const PATH = [...own, ...cloned].join(delimiter);
      return { ...model.env, ...sandbox.env, ...PINNED_ENV, PATH };
    },
    settings: {
      ...LOCKED_SETTINGS,
      env: { ...Object.fromEntries(routing), ...PINNED_ENV },
      permissions: { deny, ask },
      claudeMdExcludes: unreadableInstructions(launch),
      ...(sandbox.settings && { sandbox: sandbox.settings }),
    },
    provider: model.provider,
    networkHint: sandbox.networkHint,
    limits: listLimits(launch.policy.persona).map(
      ({ name }): LimitReport =>
        sandboxed.get(name) ?? {
          limit: name,
          status: "enforced",
          reason: "The policy decides each call before it runs, in subagents too.",
        },
    ),
    diagnostics: [...model.diagnostics, ...sandbox.diagnostics, ...diagnostics],
  };
}
