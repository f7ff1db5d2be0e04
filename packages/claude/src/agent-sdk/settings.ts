import type { Options } from "@anthropic-ai/claude-agent-sdk";
import { type Diagnostic, PersonaError } from "@personakit/core";

/** The first two turn hooks off, and teammates run beyond them. A settings file can set each too. */
const HOOKS_ON = {
  CLAUDE_CODE_SIMPLE: "0",
  CLAUDE_CODE_SAFE_MODE: "0",
  CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: "0",
};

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
  env: Options["env"],
  sandbox: object | undefined,
  warn: (diagnostic: Diagnostic) => void,
): Options {
  const { settingSources = [], plugins = [], settings } = own;
  const flag = Object.keys(own.extraArgs ?? {}).find((name) => UNSAFE_FLAG.test(name));
  if (flag) refuse(`extraArgs.${flag}`, "could lift the persona's limits.");
  if (Object.keys(own.toolAliases ?? {}).length > 0)
    refuse("`toolAliases`", "would run one tool under the rules of another.");
  if (typeof settings === "string")
    refuse("`settings` as text", "cannot be merged with the persona's.", "Pass an object.");
  const loadsFiles = settingSources.length + plugins.length > 0;
  if (settings && (sandbox || loadsFiles)) {
    const why = "is dropped whole for one invalid value, and the persona's settings with it.";
    refuse("`settings`", why, "Use the other options of query().");
  }
  const loadsProject = settingSources.some((source) => source !== "user");
  if (sandbox && (own.sandbox || loadsProject)) {
    const what = own.sandbox ? "`sandbox`" : "A project source in `settingSources`";
    refuse(what, "could widen the sandbox that holds the persona's limits.");
  }
  // The SDK's own callbacks survive `disableAllHooks`.
  const disableAllHooks = loadsProject || plugins.length > 0;
  if (disableAllHooks) {
    const message =
      "Hooks from settings files and plugins are off, as they could rewrite an allowed call. Pass yours in `hooks`.";
    warn({ severity: "warning", code: "hooks-disabled", message });
  }
  return {
    env: { ...env, ...HOOKS_ON },
    settingSources,
    strictMcpConfig: own.strictMcpConfig ?? true,
    // No hook sees `@file` in a prompt, or a skill's inline command.
    verbatimPrompts: true,
    settings: {
      ...settings,
      env: { ...settings?.env, ...HOOKS_ON },
      disableSkillShellExecution: true,
      // Memory is written without a tool call.
      autoMemoryEnabled: false,
      ...(disableAllHooks && { disableAllHooks }),
    },
    ...(sandbox && { sandbox: sandbox as Options["sandbox"] }),
  };
}
