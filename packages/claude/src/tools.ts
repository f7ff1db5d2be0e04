import type { Guard, Persona } from "@personakit/core";

/**
 * Claude Code's built-in tools, as the API and hooks name them. It ignores a name that it lacks,
 * so this also lists tools that only some modes and versions have.
 */
export const CLAUDE_TOOLS: readonly string[] = Object.freeze(
  `Read Glob Grep Write Edit NotebookEdit LSP Bash PowerShell Monitor WebFetch WebSearch Agent Skill
  Workflow ToolSearch AskUserQuestion EnterPlanMode ExitPlanMode EnterWorktree ExitWorktree
  TodoWrite TaskCreate TaskGet TaskList TaskUpdate TaskOutput TaskStop CronCreate CronDelete
  CronList ScheduleWakeup SendMessage ListAgents ReportFindings ListMcpResourcesTool
  ReadMcpResourceTool ReadMcpResourceDirTool`.split(/\s+/),
);

/** Claude Code offers these tools only when a flag names them. Each rule does so, and matches no call. */
export const NAMING_RULES: ReadonlyMap<string, string> = new Map(
  ["Glob", "Grep", "TaskCreate", "TaskGet", "TaskList", "TaskUpdate"].map((name) => [
    name,
    `${name}(personakit-none)`,
  ]),
);

/** Stands for a tool that a later Claude Code adds. */
const LATER_TOOL = "SomeLaterTool";

/** The tools that may be Claude Code's: those that we list, and those that the persona names in its style. */
export function possibleTools({ allow, ask }: Persona): string[] {
  const named = [...allow.flatMap(({ rules }) => rules), ...ask].map(({ tool }) => tool);
  return [
    ...new Set([...CLAUDE_TOOLS, ...named.filter((name) => /^[A-Z][A-Za-z\d]+$/.test(name))]),
  ];
}

/** The values of Claude Code's three lists of tools. With no `tools`, it offers all that it has. */
export interface ToolLists {
  readonly tools: string[] | undefined;
  readonly allowedTools: string[];
  readonly disallowedTools: string[];
}

/** Offers the tools that the guard passes, apart from the `unusable`, and also later ones if it would pass those. */
export function listTools(
  guard: Guard,
  builtIns: readonly string[],
  unusable: readonly string[] = [],
): ToolLists {
  const isOffered = (name: string): boolean =>
    !unusable.includes(name) && guard.access(name).access !== "hidden";
  // Claude Code takes a disallowed Read or Edit as a rule on files, which binds other tools too.
  if (![LATER_TOOL, "Read", "Edit"].every(isOffered))
    return { tools: builtIns.filter(isOffered), allowedTools: [], disallowedTools: [] };
  return {
    tools: undefined,
    allowedTools: [...NAMING_RULES].flatMap(([name, rule]) => (isOffered(name) ? rule : [])),
    disallowedTools: builtIns.filter((name) => !isOffered(name)),
  };
}
