import {
  type CallerTool,
  createGuard,
  type Decision,
  type Guard,
  type GuardOptions,
  type Policy,
  type ToolTable,
} from "@personakit/core";

/** A guard for a host whose built-in tools are those of `tools`, and whose commands run in bash. */
export function createHostGuard(
  policy: Policy,
  tools: ToolTable,
  callerTools: readonly CallerTool[],
  options: Pick<GuardOptions, "approve" | "attended" | "onDecision">,
): { readonly guard: Guard; offers(tool: string): boolean } {
  const { allow, ask } = policy.persona;
  const listed = [...Object.keys(tools), ...callerTools.map(({ name }) => name)];
  const named = [...allow.flatMap(({ rules }) => rules), ...ask].map(({ tool }) => tool);
  const known = new Set([...listed, ...named]);
  // No rule can say what a tool does that we have never seen.
  const isKnown = (tool: string): boolean => known.has(tool) || tool.startsWith("mcp__");
  const guard = createGuard(policy, {
    ...options,
    tools,
    shell: "bash",
    veto: ({ tool }) => (isKnown(tool) ? undefined : unknownTool(tool)),
  });
  guard.filter(listed);
  return { guard, offers: (tool) => isKnown(tool) && guard.access(tool).access !== "hidden" };
}

function unknownTool(tool: string): Decision {
  const reason = `${tool} is not a tool that Personakit knows on this host, and the persona does not name it.`;
  return { verdict: "deny", rule: null, reason, hint: "Use another tool." };
}
