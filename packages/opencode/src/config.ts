import { dirname } from "node:path";
import { PersonaError } from "@personakit/core";
import type { Fields, HookChannel, HostSession } from "@personakit/host-kit";
import { COMMAND_VARIABLE } from "./calls.js";
import { AGENT, pluginSource } from "./plugin.js";
import { skillFolders } from "./project.js";
import { CODE_TOOL } from "./tools.js";

/** The host's shell. It ignores the line that it is given, and runs only one that was stored. */
const SHELL = `#!/bin/sh
stored=\${${COMMAND_VARIABLE}:?The persona did not allow this command.}
unset ${COMMAND_VARIABLE} OPENCODE_CONFIG_CONTENT HGRCSKIPREPO
eval "exec $stored"
`;

/** Its tools move a session to another folder, and make worktrees. */
const WITHOUT_SESSION_TOOLS = "-opencode.tools";

/** Writes the plugin, and returns the variables that load it and leave the project's config out. */
export async function configure(
  { launch, folder }: HostSession,
  channel: HookChannel,
): Promise<Record<string, string>> {
  const users = await readUsersConfig(launch.env.OPENCODE_CONFIG_CONTENT);
  const after = (key: string, ...ours: unknown[]) => [users[key] ?? [], ours].flat();
  const plugin = dirname(folder.write("plugin/index.js", pluginSource(channel)));
  const config = {
    ...users,
    plugins: after("plugins", WITHOUT_SESSION_TOOLS, plugin),
    permissions: after("permissions", { action: CODE_TOOL, resource: "*", effect: "deny" }),
    skills: after("skills", ...skillFolders(launch)),
    shell: folder.write("shell/bash", SHELL, { executable: true }),
    default_agent: AGENT,
    agents: { ...(users.agents as Fields), build: { disabled: true }, plan: { disabled: true } },
    // A formatter is the project's own program, and would run outside the sandbox.
    formatter: false,
    // A snapshot copies denied files to a place that no rule covers.
    snapshots: false,
  };
  return {
    OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
    // Of the two names for this switch, the first wins.
    OPENCODE_CONFIG_PROJECT_DISABLE: "1",
    OPENCODE_DISABLE_PROJECT_CONFIG: "1",
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    // OpenCode runs Mercurial where it finds `.hg`, whose config can start programs.
    HGRCSKIPREPO: "1",
  };
}

async function readUsersConfig(text: string | undefined): Promise<Fields> {
  if (!text?.trim()) return {};
  const { default: json5 } = await import("json5");
  try {
    return { ...json5.parse(text) };
  } catch (error) {
    const message = `OPENCODE_CONFIG_CONTENT is not JSON (${(error as Error).message}). Correct it, or unset it.`;
    throw PersonaError.of("bad-config", message);
  }
}
