import type { ToolTable } from "@personakit/core";

const GREP = { as: "Grep", args: { path: "paths", glob: "glob" } };

/** Copilot's tools. GPT models get `apply_patch` and `rg`, and others `create`, `edit` and `grep`. */
export const TOOLS: ToolTable = {
  bash: { as: "Bash" },
  read_bash: { as: "BashOutput" },
  list_bash: { as: "BashOutput" },
  stop_bash: { as: "KillShell" },
  view: { as: "Read", args: { file_path: "path" } },
  create: { as: "Write", args: { file_path: "path", content: "file_text" } },
  edit: { as: "Edit", args: { file_path: "path", old_string: "old_str", new_string: "new_str" } },
  apply_patch: { as: "apply_patch" },
  grep: GREP,
  rg: GREP,
  glob: { as: "Glob", args: { path: "paths" } },
  web_fetch: { as: "WebFetch" },
  web_search: { as: "WebSearch" },
  skill: { as: "Skill" },
  task: { as: "Agent", args: { subagent_type: "agent_type" } },
  read_agent: { as: "TaskOutput" },
  list_agents: { as: "ListAgents" },
};

/** Tools that only follow up on an allowed call, with its tool. A command that takes 30 s needs them. */
export const FOLLOW_UPS: ReadonlyMap<string, string> = new Map([
  ["read_bash", "bash"],
  ["list_bash", "bash"],
  ["stop_bash", "bash"],
  ["read_agent", "task"],
  ["list_agents", "task"],
]);

/**
 * Copilot's own general agent inlines any file that an instruction file imports, whatever it is
 * told. This one takes its place, and rules know it by the old name, which Copilot keeps reserved.
 */
export const GENERAL_AGENT = {
  replaces: "general-purpose",
  definition: {
    name: "general",
    description: "Does a self-contained task of any kind, with all of your tools.",
    prompt: "You are a subagent. Do the task, then report what you did and found.",
    tools: null,
  },
};
