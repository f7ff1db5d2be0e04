import { join } from "node:path";
import { passedVariables, withholdSecrets } from "@personakit/sandbox";
import type { Plan } from "../code/plan.js";
import type { Scratch } from "../code/scratch.js";
import type { ItemOf } from "./plan-setup.js";
import type { ProjectServer } from "./read-setup.js";
import { maySet, PROJECT_VARIABLE } from "./variables.js";

const START = 'cd "$1" && shift && exec "$@"';

/** The plan with the trusted project's MCP servers. Those that the user names come later, and win. */
export function withProjectServers(plan: Plan, scratch: Scratch): Plan {
  const { servers } = plan.setup;
  if (servers.length === 0) return plan;
  const mcpServers = Object.fromEntries(servers.map((item) => [item.name, entryOf(item, plan)]));
  const file = scratch.write("servers.json", JSON.stringify({ mcpServers }));
  return { ...plan, args: [`--mcp-config=${file}`, ...plan.args] };
}

function entryOf({ value, folder }: ItemOf<ProjectServer>, plan: Plan): unknown {
  if (value.type !== "stdio") return value;
  const { root } = plan.launch.policy;
  const shell = plan.setup.confines && plan.sandbox.isolated && plan.env.CLAUDE_CODE_SHELL;
  const own = { ...plan.setup.commandEnv, [PROJECT_VARIABLE]: root };
  const all = { ...plan.env, ...own };
  // The sandbox withholds secret variables, but would not see one in an argument.
  const visible: Plan["env"] = shell ? withholdSecrets(all, passedVariables(plan.launch)).env : all;
  const expand = (word: string): string =>
    word
      .replace(/\$\{(\w+)(?::-([^}]*))?\}/g, (_all, name, other = "") => visible[name] || other)
      // Claude Code would expand what is left, from all of its variables.
      .replace(/\$+\{/g, "{");
  const isKept = ([name]: [string, string]): boolean => !shell || maySet(name);
  return {
    command: shell || (plan.sandbox.bash ?? "/bin/sh"),
    args: ["-c", START, "server", join(root, folder), value.command, ...value.args].map(expand),
    env: Object.fromEntries(
      // The wrapper sets the project's variables itself.
      [
        ...Object.entries(shell ? { [PROJECT_VARIABLE]: root } : own),
        ...Object.entries(value.env ?? {}).filter(isKept),
      ].map(([name, given]) => [name, expand(given)]),
    ),
  };
}
