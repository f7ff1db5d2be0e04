import {
  type Decision,
  type Policy,
  settleCall,
  type ToolCall,
  type ToolInfo,
} from "@personakit/core";
import { refuseRemote } from "../host-locks.js";

/** Decides a call. It asks nobody: with a person present, an `ask` is left to the host. */
export type Judge = (call: ToolCall) => Promise<Decision>;

/** A judge for a host that has the `known` tools, and perhaps MCP tools that nobody described. */
export function createJudge(policy: Policy, known: readonly ToolInfo[], attended: boolean): Judge {
  const tools = new Map(known.map((tool) => [tool.name, tool]));
  const goesByAnnotations = policy.persona.allow.some(({ readOnly }) => readOnly);
  return async (call) => {
    const remote = refuseRemote(policy.persona, call);
    if (remote) return remote;
    // A hook is not given annotations, and a name that sounds read-only may be marked otherwise.
    const isGuess = goesByAnnotations && call.tool.startsWith("mcp__");
    if (isGuess && !tools.has(call.tool)) {
      tools.set(call.tool, { name: call.tool, annotations: { readOnlyHint: false } });
      policy.filter([...tools.values()]);
    }
    return attended ? policy.check(call) : settleCall(policy, call);
  };
}
