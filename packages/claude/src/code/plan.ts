import { resolve } from "node:path";
import type { Compiled, Launch } from "@personakit/core";
import type { SandboxOptions } from "@personakit/host-kit";
import { ownProgramsFirst, withUsersDomains } from "@personakit/host-kit/internal";
import type { Sandbox } from "@personakit/sandbox";
import { projectFolders } from "../folders.js";
import { LOCKED_ENV, LOCKED_SETTINGS } from "../host-locks.js";
import { type ModelOptions, resolveModel, routingEnv } from "../models/resolve-model.js";
import {
  type ClaudeSandboxPlan,
  planClaudeSandbox,
  shellVariables,
} from "../sandbox/claude-sandbox.js";
import { planSetup, type SetupPlan } from "../setup/plan-setup.js";
import { findExecutable } from "./executable.js";
import { unreadableInstructions } from "./instructions.js";
import {
  type ProjectPlugin,
  readProjectPlugin,
  withPlainNames,
  withPluginNames,
} from "./project-plugin.js";
import { readProjectRules } from "./project-settings.js";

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
  readonly settings: Readonly<Record<string, unknown>> & {
    readonly env: Readonly<Record<string, string>>;
    readonly permissions: { readonly deny: string[]; readonly ask: string[] };
  };
  readonly plugin: ProjectPlugin;
  readonly setup: SetupPlan;
  readonly sandbox: ClaudeSandboxPlan;
  readonly provider: string;
}

const PINNED_ENV = {
  ...LOCKED_ENV,
  // With --add-dir, this loads a project's CLAUDE.md without its settings.
  CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: "1",
};

const BY_POLICY = "The policy decides each call before it runs, in subagents too.";
const BY_HINT =
  "Claude Code reports a missing readOnlyHint as a false one, so an MCP tool without it is hidden. Name it under include.";

/** Works out the command line and settings. It starts nothing and writes nothing. */
export function planLaunch(given: Launch, options: ClaudeCodeOptions): Plan {
  const model = resolveModel(given, options);
  const { deny, ask } = readProjectRules(given);
  const setup = planSetup(given);
  const plugin = readProjectPlugin(given);
  const launch = withUsersDomains(given, options);
  const policy = withPlainNames(launch.policy, plugin);
  const sandbox = planClaudeSandbox(
    { ...launch, policy },
    {
      ...options,
      readsUserSettings: true,
      runsCode: setup.runsCode,
      variables: setup.commandEnv,
      hold: ({ list }) =>
        list?.readOnly
          ? { status: "narrowed", reason: BY_HINT }
          : { status: "enforced", reason: BY_POLICY },
    },
  );

  return {
    launch: { ...launch, policy },
    plugin,
    setup,
    sandbox,
    executable: findExecutable(launch, options.executable),
    args: [
      "--setting-sources=user",
      ...projectFolders(launch).map((folder) => `--add-dir=${folder}`),
      ...(options.mcpConfig ?? []).map((file) => `--mcp-config=${resolve(file)}`),
      ...(model.model ? [`--model=${model.model}`] : []),
    ],
    env: {
      ...withoutOuterRun(model.env),
      ...PINNED_ENV,
      PATH: ownProgramsFirst({ root: policy.root, env: given.env }),
    },
    settings: {
      ...LOCKED_SETTINGS,
      ...sandbox.settings,
      disableAllHooks: false,
      // A session sent to the background would outlive the process that decides its calls.
      disableAgentView: true,
      env: { ...setup.hostEnv, ...routingEnv(launch, model), ...PINNED_ENV },
      permissions: { deny: withPluginNames(deny), ask: withPluginNames(ask) },
      claudeMdExcludes: unreadableInstructions(launch),
    },
    provider: model.provider,
    limits: sandbox.limits,
    diagnostics: [
      ...model.diagnostics,
      ...sandbox.diagnostics,
      ...setup.diagnostics,
      ...plugin.diagnostics,
    ],
  };
}

/** A `persona` that a persona's command has started must not take on that run's folder. */
function withoutOuterRun({
  CLAUDE_CODE_TMPDIR: _temp,
  PERSONAKIT_RUN: _run,
  ...env
}: Launch["env"]): Launch["env"] {
  return env;
}

/** The plan for one run, in which commands go through this sandbox. */
export function inSandbox(plan: Plan, sandbox: Sandbox): Plan {
  const variables = shellVariables(plan.sandbox, sandbox);
  return {
    ...plan,
    launch: { ...plan.launch, policy: sandbox.policy },
    env: { ...plan.env, ...variables },
    // The user's settings would beat the environment.
    settings: { ...plan.settings, env: { ...plan.settings.env, ...variables } },
  };
}
