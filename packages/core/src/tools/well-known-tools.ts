import type { ToolTable } from "./types.js";

const byPath = { file_path: "path" };

/**
 * What Codex, OpenCode, Copilot and Gemini CLI call the built-in tools. Anyone may give a tool of
 * their own such a name, so an entry counts only for a tool that has its main argument.
 */
export const WELL_KNOWN_TOOLS: ToolTable = {
  exec_command: { as: "Bash", args: { command: "cmd", cwd: "workdir" } },
  write_stdin: { as: "Bash", args: { command: "chars" } },
  shell: { as: "Bash", args: { cwd: "workdir" } },
  run_shell_command: { as: "Bash", args: { cwd: "dir_path" } },
  view: { as: "Read", args: byPath },
  view_image: { as: "Read", args: byPath },
  read_file: { as: "Read" },
  list_directory: { as: "LS", args: { path: "dir_path" } },
  create: { as: "Write", args: { ...byPath, content: "file_text" } },
  write_file: { as: "Write" },
  replace: { as: "Edit" },
  rg: { as: "Grep", args: { path: "paths" } },
  grep_search: { as: "Grep", args: { path: "dir_path" } },
  spawn_agent: { as: "Agent" },
  invoke_agent: { as: "Agent" },
};
