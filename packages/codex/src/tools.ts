import type { ToolTable } from "@personakit/core";

/** Codex's tools, by the names that its hooks are given, and the three that the adapter adds. */
export const TOOLS: ToolTable = {
  Bash: { as: "Bash" },
  apply_patch: { as: "apply_patch" },
  spawn_agent: { as: "Agent", args: { subagent_type: "agent_type" } },
  webrun: { as: "WebSearch" },
  update_plan: { as: "TodoWrite" },
  request_user_input: { as: "AskUserQuestion" },
  request_user_input_async: { as: "AskUserQuestion" },
  list_mcp_resources: { as: "ListMcpResourcesTool" },
  list_mcp_resource_templates: { as: "ListMcpResourcesTool" },
  read_mcp_resource: { as: "ReadMcpResourceTool" },
  Read: { as: "Read" },
  Grep: { as: "Grep", args: { glob: "glob" } },
  Glob: { as: "Glob" },
  view_image: { as: "Read", args: { file_path: "path" } },
};

/** They only tell the time, or speak to the user or to a subagent that the persona has let start. */
export const NEEDS_NO_RULE: ReadonlySet<string> = new Set(
  `curr_time sleep send_message_to_user_async send_user_message_async list_agent_models list_agents
  wait_agent send_input send_message followup_task interrupt_agent resume_agent close_agent`.split(
    /\s+/,
  ),
);

/** A hook is given some of Codex's tools with their namespace in front, and nothing between. */
export const withoutNamespace = (name: string): string =>
  name.replace(/^(?:collaboration|multi_agent_v1|clock|message_user)/, "");
