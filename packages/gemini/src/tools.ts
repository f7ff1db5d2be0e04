import { listLimits, type Persona, type ToolTable } from "@personakit/core";

const IN_FOLDER = { path: "dir_path" };

/** Gemini CLI's built-in tools. */
export const TOOLS: ToolTable = {
  run_shell_command: { as: "Bash", args: { cwd: "dir_path" } },
  list_background_processes: { as: "TaskList" },
  read_background_output: { as: "BashOutput" },
  read_file: { as: "Read" },
  write_file: { as: "Write" },
  replace: { as: "Edit" },
  list_directory: { as: "LS", args: IN_FOLDER },
  glob: { as: "Glob", args: IN_FOLDER },
  grep_search: { as: "Grep", args: { ...IN_FOLDER, glob: "include_pattern" } },
  // The older name of grep_search. It stands for a search that cannot leave files out.
  search_file_content: { as: "Grep", args: IN_FOLDER },
  web_fetch: { as: "WebFetch" },
  google_web_search: { as: "WebSearch" },
  invoke_agent: { as: "Agent", args: { subagent_type: "agent_name" } },
  activate_skill: { as: "Skill", args: { skill: "name" } },
  ask_user: { as: "AskUserQuestion" },
  write_todos: { as: "TodoWrite" },
  list_mcp_resources: { as: "ListMcpResourcesTool" },
  read_mcp_resource: { as: "ReadMcpResourceTool" },
};

/** The tools whose calls need a ticket. The other two take no further argument, and change no file. */
export const TICKETED = Object.keys(TOOLS).filter(
  (name) => name !== "activate_skill" && name !== "write_todos",
);

/** Never offered: no rule can say what these read or change. */
export const UNUSED_TOOLS = `read_many_files get_internal_docs update_topic enter_plan_mode
  exit_plan_mode tracker_create_task tracker_update_task tracker_get_task tracker_list_tasks
  tracker_add_dependency tracker_visualize`.split(/\s+/);

/** How a subagent hands back its answer. It does nothing else. */
export const COMPLETE_TASK = "complete_task";

/** `web_fetch` follows a redirect to any host, unseen, so a persona with such a limit does without. */
export function limitsHosts(persona: Persona): boolean {
  return listLimits(persona).some(({ kind }) => kind === "domain" || kind === "network");
}
