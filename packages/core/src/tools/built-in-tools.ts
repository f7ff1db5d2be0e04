import { suggest } from "../suggest.js";

/** What a tool does with its main argument. */
export type ToolAction =
  "read" | "search" | "list" | "write" | "edit" | "patch" | "shell" | "fetch" | "name";

/** A tool that hosts bring with them. */
export interface BuiltInTool {
  readonly name: string;
  /** Other hosts' names for it. Letter case and `_` never matter. */
  readonly spellings?: readonly string[];
  readonly action?: ToolAction;
  /** The input keys that may hold the main argument. The first is the usual one. */
  readonly keys?: readonly string[];
  readonly readOnly?: boolean;
}

const FILE = ["file_path", "path", "filePath"];
const NOTEBOOK = ["notebook_path", "path"];
const FOLDER = ["path", "paths", "dir_path"];
const COMMAND = ["command"];

const names = (list: string): string[] => list.trim().split(/\s+/);

/** The tools of Claude Code, mew and Wave, and the patch tool of several other hosts. */
export const BUILT_IN_TOOLS: readonly BuiltInTool[] = [
  { name: "Read", action: "read", keys: FILE, readOnly: true },
  { name: "NotebookRead", action: "read", keys: NOTEBOOK, readOnly: true },
  { name: "LSP", action: "read", keys: ["filePath", "file_path"], readOnly: true },
  { name: "Grep", action: "search", keys: FOLDER, readOnly: true },
  { name: "Glob", action: "list", keys: FOLDER, readOnly: true },
  { name: "LS", action: "list", keys: FOLDER, readOnly: true },
  { name: "Write", action: "write", keys: FILE },
  { name: "Edit", action: "edit", keys: FILE },
  { name: "MultiEdit", action: "edit", keys: FILE },
  { name: "edit_hashline", action: "edit", keys: FILE },
  { name: "NotebookEdit", action: "edit", keys: NOTEBOOK },
  { name: "apply_patch", action: "patch", keys: ["patch", "patchText", "input", "command"] },
  { name: "Bash", action: "shell", keys: COMMAND },
  { name: "shell_background", action: "shell", keys: COMMAND },
  { name: "Monitor", spellings: ["shell_monitor"], action: "shell", keys: COMMAND },
  { name: "PowerShell", action: "shell", keys: COMMAND },
  { name: "WebFetch", spellings: ["web_fetch"], action: "fetch", keys: ["url"], readOnly: true },
  { name: "WebSearch", spellings: ["web_search"], action: "name", keys: ["query"], readOnly: true },
  { name: "Skill", action: "name", keys: ["skill", "name"], readOnly: true },
  {
    name: "Agent",
    spellings: ["Task", "subagent_start", "subagent"],
    action: "name",
    keys: ["subagent_type", "agent_type", "agent_name", "agent", "name"],
  },
  { name: "AskUserQuestion", spellings: ["ask_user_question"], readOnly: true },
  ...names(`ToolSearch TodoRead TaskGet TaskList TaskOutput BashOutput CronList ListAgents
    ListMcpResourcesTool ReadMcpResourceTool ReadMcpResourceDirTool todo_list job_status job_block subagent_wait
    progress_update echo EnterPlanMode ExitPlanMode`).map((name) => ({ name, readOnly: true })),
  ...names(`TodoWrite TaskCreate TaskUpdate TaskStop KillShell
    EnterWorktree ExitWorktree CronCreate CronDelete ScheduleWakeup SendMessage ReportFindings
    RemoteTrigger TeamCreate TeamDelete Workflow SlashCommand todo_create todo_update todo_complete todo_delete
    job_cancel exit_tool flag_important switch_persona write_plan edit_plan handoff_plan`).map(
    (name) => ({ name }),
  ),
];

const fold = (name: string): string => name.toLowerCase().replace(/[_-]/g, "");

const BY_SPELLING = new Map(
  BUILT_IN_TOOLS.flatMap((tool) =>
    [tool.name, ...(tool.spellings ?? [])].map((spelling) => [fold(spelling), tool] as const),
  ),
);

/** The built-in tool that an unknown name is probably a misspelling of. */
export function suggestTool(name: string, maxEdits?: number): string | undefined {
  if (name.includes("*") || name.startsWith("mcp__") || findBuiltInTool(name)) return undefined;
  const meant = suggest(fold(name), BY_SPELLING.keys(), maxEdits);
  return meant && BY_SPELLING.get(meant)?.name;
}

/** The built-in tool with this name, in any host's spelling. */
export function findBuiltInTool(name: string): BuiltInTool | undefined {
  return BY_SPELLING.get(fold(name));
}
