import type { Options } from "@anthropic-ai/claude-agent-sdk";
import { type Diagnostic, type Launch, PersonaError } from "@personakit/core";
import { unreadableInstructions } from "../code/instructions.js";
import { LOCKED_ENV, LOCKED_SETTINGS } from "../host-locks.js";
import { type ResolvedModel, routingEnv } from "../models/resolve-model.js";
import type { ClaudeSandboxPlan } from "../sandbox/claude-sandbox.js";

/** Flags that turn hooks off, or replace an option that holds a limit. */
const UNSAFE_FLAG =
  /^(?:bare|safe-mode|settings|setting-sources|tools|permission-mode|plugin-\w+|dangerously-skip-permissions)(?:=|$)/;

function refuse(what: string, why: string, cure = "Leave it out."): never {
  throw PersonaError.of("unsafe-option", `${what} ${why} ${cure}`);
}

/**
 * The options that keep a limited persona's hook and sandbox in force. Throws when one of the
 * caller's own would undo them.
 */
export function lockSettings(
  own: Options,
  {
    launch,
    model,
    plan,
    pinned,
  }: {
    launch: Launch;
    model: ResolvedModel;
    plan: ClaudeSandboxPlan;
    pinned: Record<string, string>;
  },
  warn: (diagnostic: Diagnostic) => void,
): Options {
  const { settingSources = [], plugins = [], settings } = own;
  const sandbox = plan.isolated;
  const flag = Object.keys(own.extraArgs ?? {}).find((name) => UNSAFE_FLAG.test(name));
  if (flag) refuse(`extraArgs.${flag}`, "could lift the persona's limits.");
  if (Object.keys(own.toolAliases ?? {}).length > 0)
    refuse("`toolAliases`", "would run one tool under the rules of another.");
  if (typeof settings === "string")
    refuse("`settings` as text", "cannot be merged with the persona's.", "Pass an object.");
  const loadsFiles = settingSources.length + plugins.length > 0;
  if (settings && loadsFiles) {
    const why = "is dropped whole for one invalid value, and the persona's settings with it.";
    refuse("`settings`", why, "Use the other options of query().");
  }
  const loadsProject = settingSources.some((source) => source !== "user");
  if (sandbox && own.spawnClaudeCodeProcess)
    refuse(
      "`spawnClaudeCodeProcess`",
      "would start Claude Code without the persona's sandbox.",
      "Leave it out, or pass `noSandbox` if it starts a sandbox of your own.",
    );
  if (sandbox && own.sandbox)
    refuse(
      "`sandbox`",
      "cannot start inside the persona's own.",
      "Write its limits in the persona.",
    );
  if (sandbox && loadsProject)
    refuse(
      "A project source in `settingSources`",
      "could set variables that get past the sandbox.",
    );
  // The SDK's own callbacks survive `disableAllHooks`.
  const disableAllHooks = loadsProject || plugins.length > 0;
  if (disableAllHooks) {
    const message =
      "Hooks from settings files and plugins are off, as they could rewrite an allowed call. Pass yours in `hooks`.";
    warn({ severity: "warning", code: "hooks-disabled", message });
  }
  return {
    env: { ...model.env, ...LOCKED_ENV, ...pinned },
    settingSources,
    strictMcpConfig: own.strictMcpConfig ?? true,
    // No hook sees `@file` in a prompt.
    verbatimPrompts: true,
    settings: {
      ...settings,
      ...LOCKED_SETTINGS,
      ...plan.settings,
      env: { ...settings?.env, ...routingEnv(launch, model), ...LOCKED_ENV, ...pinned },
      ...(settingSources.length > 0 && { claudeMdExcludes: unreadableInstructions(launch) }),
      ...(disableAllHooks && { disableAllHooks }),
    },
  };
}
