/**
 * Claude Code's built-in tools, as the API and hooks name them. It ignores a name that it lacks,
 * so this also lists tools that only some modes and versions have.
 */
export const CLAUDE_TOOLS: readonly string[] = Object.freeze(
  `Read Glob Grep Write Edit NotebookEdit Bash PowerShell Monitor WebFetch WebSearch Agent Skill
  Workflow ToolSearch AskUserQuestion EnterPlanMode ExitPlanMode EnterWorktree ExitWorktree
  TodoWrite TaskCreate TaskGet TaskList TaskUpdate TaskOutput TaskStop CronCreate CronDelete
  CronList ScheduleWakeup SendMessage ListAgents ReportFindings ListMcpResourcesTool
  ReadMcpResourceTool`.split(/\s+/),
);
