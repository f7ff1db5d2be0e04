import { hasLimits, type Policy } from "@personakit/core";
import { CLAUDE_TOOLS, possibleTools } from "../tools.js";

/**
 * Work that these start runs outside the subagent, where its hook is not called: in another agent,
 * in a later prompt of the main thread, or as a skill's inline command.
 */
const UNWATCHED = ["Agent", "Workflow", "Skill", "SendMessage", "CronCreate", "ScheduleWakeup"];

/** A persona's tools in the only form that a subagent file holds: bare names. */
export interface SubagentTools {
  /** The built-in tools that it has. */
  readonly builtIn: readonly string[];
  /** The `tools` key. Absent when the persona allows MCP servers that it does not name. */
  readonly tools: readonly string[] | undefined;
  readonly disallowedTools: readonly string[];
  /** Allowed by the persona, and left out as the hook could not follow them. */
  readonly unwatched: readonly string[];
  /** The names alone hold every limit, also where the hook is skipped. */
  readonly suffice: boolean;
}

/** Lists a policy's tools by bare name. A scope would make Claude Code grant or remove the whole tool. */
export function subagentTools(policy: Policy): SubagentTools {
  const { persona } = policy;
  if (!hasLimits(persona)) {
    const builtIn = CLAUDE_TOOLS;
    return { builtIn, tools: undefined, disallowedTools: [], unwatched: [], suffice: true };
  }
  const isOffered = (tool: string) => policy.access(tool).access !== "hidden";
  const allowed = possibleTools(persona).filter(isOffered);
  const builtIn = allowed.filter((tool) => !UNWATCHED.includes(tool));
  const unwatched = allowed.filter((tool) => UNWATCHED.includes(tool));

  const namesOf = (rules: readonly { tool: string }[]) => rules.map(({ tool }) => tool);
  const reachesAnyServer = (name: string) => /^(?:m|mc|mcp|mcp_|mcp__(?:(?!__).)*)?\*/.test(name);
  const lists = persona.allow.map(({ rules }) => namesOf([...rules, ...persona.ask]));
  if (lists.every((names) => names.some(reachesAnyServer))) {
    const disallowedTools = CLAUDE_TOOLS.filter((tool) => !builtIn.includes(tool));
    return { builtIn, tools: undefined, disallowedTools, unwatched, suffice: false };
  }
  // Claude Code knows one wildcard, for a whole server. The hook holds a narrower one.
  const mcp = lists
    .flat()
    .filter((name) => /^mcp__[\w.*-]+$/.test(name) && !reachesAnyServer(name))
    .flatMap((name) => {
      if (name.includes("*")) return name.replace(/^(mcp__.+?__).*/, "$1*");
      return isOffered(name) ? name : [];
    });
  const tools = [...new Set([...builtIn, ...mcp])];
  const suffice = tools.every(
    (tool) => !tool.includes("*") && policy.access(tool).access === "allowed",
  );
  return { builtIn, tools, disallowedTools: [], unwatched, suffice };
}
