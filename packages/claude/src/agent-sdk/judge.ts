import {
  type Decision,
  hasLimits,
  type Policy,
  settleCall,
  type ToolCall,
  type ToolInfo,
} from "@personakit/core";

/** Decides a call. It asks nobody: with a person present, an `ask` is left to the host. */
export type Judge = (call: ToolCall) => Promise<Decision>;

/** A judge for a host that has the `known` tools, and perhaps MCP tools that nobody described. */
export function createJudge(policy: Policy, known: readonly ToolInfo[], attended: boolean): Judge {
  const tools = new Map(known.map((tool) => [tool.name, tool]));
  const goesByAnnotations = policy.persona.allow.some(({ readOnly }) => readOnly);
  return async (call) => {
    if (call.tool === "Agent" && call.input?.isolation === "remote" && hasLimits(policy.persona)) {
      const reason = "A remote agent is out of the persona's reach.";
      return { verdict: "deny", rule: null, reason, hint: "Leave out isolation." };
    }
    // A hook is not given annotations, and a name that sounds read-only may be marked otherwise.
    const isGuess = goesByAnnotations && call.tool.startsWith("mcp__");
    if (isGuess && !tools.has(call.tool)) {
      tools.set(call.tool, { name: call.tool, annotations: { readOnlyHint: false } });
      policy.filter([...tools.values()]);
    }
    return attended ? policy.check(call) : settleCall(policy, call);
  };
}
