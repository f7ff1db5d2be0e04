import { delimiter, resolve } from "node:path";
import { type Compiled, type Launch, reportLimits } from "@personakit/core";
import { splitPath } from "@personakit/core/internal";
import { projectFolders } from "../folders.js";
import { LOCKED_ENV, LOCKED_SETTINGS, pinBash } from "../host-locks.js";
import { type ModelOptions, resolveModel, routingEnv } from "../models/resolve-model.js";
import { planSandbox, type SandboxOptions } from "../sandbox/plan-sandbox.js";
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
    readonly permissions: { readonly deny: string[]; readonly ask: string[] };
  };
  readonly plugin: ProjectPlugin;
  readonly shell: "bash" | undefined;
  readonly provider: string;
  readonly networkHint: string | undefined;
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
export function planLaunch(launch: Launch, options: ClaudeCodeOptions): Plan {
  const model = resolveModel(launch, options);
  const sandbox = planSandbox(launch, options);
  const { deny, ask, diagnostics } = readProjectRules(launch);
  const { own, cloned } = splitPath({ root: launch.policy.root, env: launch.env });
  const plugin = readProjectPlugin(launch);
  const bash = pinBash(launch);
  const pinned = { ...PINNED_ENV, ...bash.env };

  return {
    launch: { ...launch, policy: withPlainNames(launch.policy, plugin) },
    plugin,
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
      return { ...model.env, ...sandbox.env, ...pinned, PATH };
    },
    settings: {
      ...LOCKED_SETTINGS,
      disableAllHooks: false,
      // A session sent to the background would outlive the process that decides its calls.
      disableAgentView: true,
      env: { ...routingEnv(launch, model), ...pinned },
      permissions: { deny: withPluginNames(deny), ask: withPluginNames(ask) },
      claudeMdExcludes: unreadableInstructions(launch),
      ...(sandbox.settings && { sandbox: sandbox.settings }),
    },
    provider: model.provider,
    networkHint: sandbox.networkHint,
    shell: bash.shell,
    limits: reportLimits(launch.policy, {
      pastText: sandbox.hold,
      hold: ({ list }) =>
        list?.readOnly
          ? { status: "narrowed", reason: BY_HINT }
          : { status: "enforced", reason: BY_POLICY },
    }),
    diagnostics: [
      ...model.diagnostics,
      ...sandbox.diagnostics,
      ...diagnostics,
      ...plugin.diagnostics,
    ],
  };
}
