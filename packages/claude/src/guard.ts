import {
  createGuard,
  type Decision,
  type Guard,
  type GuardOptions,
  hasLimits,
  type Policy,
  type ToolCall,
  type ToolInfo,
} from "@personakit/core";

/** With a schema for the reply, the model gives its last message as a call to this. */
const REPLY_TOOL = "StructuredOutput";
const REPLY: Decision = {
  verdict: "allow",
  rule: null,
  reason: `${REPLY_TOOL} is the model's reply.`,
  hint: null,
};

/** A refusal that comes from the host, and not from a rule. */
export function refusal(reason: string, hint = "Go on without this call."): Decision {
  return { verdict: "deny", rule: null, reason, hint };
}

/** Options of `createClaudeGuard`. */
interface ClaudeGuardOptions extends GuardOptions {
  /** The MCP tools whose annotations are known. Under the readonly preset, no other passes by its name. */
  readonly mcpTools?: readonly ToolInfo[];
}

/** The guard of every way into Claude Code. Its tools have the names that rules use, so it needs no table. */
export function createClaudeGuard(policy: Policy, options: ClaudeGuardOptions): Guard {
  const { persona } = policy;
  const goesByHints = options.mcpTools && persona.allow.some(({ readOnly }) => readOnly);
  const known = new Map(options.mcpTools?.map((tool) => [tool.name, tool]));

  function veto(call: ToolCall): Decision | undefined {
    const { tool, input } = call;
    if (!hasLimits(persona)) return undefined;
    // A hook is not given annotations, and a name that sounds read-only may be marked otherwise.
    if (goesByHints && tool.startsWith("mcp__") && !known.has(tool)) {
      known.set(tool, { name: tool, annotations: { readOnlyHint: false } });
      guard.filter([...known.values()]);
    }
    return tool === "Agent" && input?.isolation === "remote"
      ? refusal("A remote agent is out of the persona's reach.", "Leave out isolation.")
      : options.veto?.(call);
  }

  const check: Policy["check"] = (call) => (call.tool === REPLY_TOOL ? REPLY : policy.check(call));
  const guard = createGuard({ ...policy, check }, { ...options, veto });
  return guard;
}
