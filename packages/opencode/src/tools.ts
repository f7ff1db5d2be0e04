import type { ToolTable } from "@personakit/core";

const FILE = { file_path: "path" };

/** OpenCode's built-in tools. GPT models get `patch` in place of `write` and `edit`. */
export const TOOLS: ToolTable = {
  shell: { as: "Bash", args: { cwd: "workdir" } },
  read: { as: "Read", args: FILE },
  write: { as: "Write", args: FILE },
  edit: { as: "Edit", args: { ...FILE, old_string: "oldString", new_string: "newString" } },
  patch: { as: "apply_patch", args: { patch: "patchText" } },
  grep: { as: "Grep", args: { glob: "include" } },
  glob: { as: "Glob" },
  webfetch: { as: "WebFetch" },
  websearch: { as: "WebSearch" },
  skill: { as: "Skill", args: { skill: "id" } },
  subagent: { as: "Agent", args: { subagent_type: "agent" } },
  question: { as: "AskUserQuestion" },
  todowrite: { as: "TodoWrite" },
};

/** Runs JavaScript with a `fetch` that no hook sees, so no persona gets it. */
export const CODE_TOOL = "execute";
