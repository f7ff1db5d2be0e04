import { findBuiltInTool } from "@personakit/core/internal";
import type { Fields, HostSession } from "@personakit/host-kit";
import { commandPrefix } from "./environment.js";
import { globList, withPathList } from "./search.js";
import { FOLLOW_UPS, TOOLS } from "./tools.js";

/** What is known of a session's tools and model. */
export interface CallContext {
  /** Our name for each MCP tool, by Copilot's. */
  readonly mcpNames: ReadonlyMap<string, string>;
  /** The model that subagents are held to. */
  readonly model: string | undefined;
}

/** The hook's answer that refuses a call. */
export const refusal = (reason: string): Fields => ({
  permissionDecision: "deny",
  permissionDecisionReason: reason,
});

/** Whether a tool comes with the one that it follows up on, since no rule is about it. */
function comesAlong(session: HostSession, tool: string): boolean {
  const main = FOLLOW_UPS.get(tool);
  const { allow, ask, deny, remove } = session.launch.policy.persona;
  const isNamed = [...allow.flatMap(({ rules }) => rules), ...ask, ...deny, ...remove].some(
    (rule) => [tool, TOOLS[tool]?.as].includes(findBuiltInTool(rule.tool)?.name ?? rule.tool),
  );
  return main !== undefined && !isNamed && session.offers(main);
}

/** Whether the model gets Copilot's tool of this name. */
export function isOffered(session: HostSession, tool: string): boolean {
  const main = FOLLOW_UPS.get(tool);
  return comesAlong(session, tool) || (session.offers(tool) && session.offers(main ?? tool));
}

/** Answers Copilot's `preToolUse` hook. */
export async function answerCall(
  session: HostSession,
  { mcpNames, model }: CallContext,
  { toolName, toolArgs }: Fields,
): Promise<Fields> {
  const tool = mcpNames.get(String(toolName)) ?? String(toolName);
  const isCallers = session.callerTools.some(({ name }) => name === tool);
  if (isCallers || comesAlong(session, tool)) return { permissionDecision: "allow" };

  const kind = TOOLS[tool]?.as;
  const isPatch = kind === "apply_patch";
  let input = (isPatch ? { patch: toolArgs } : (toolArgs ?? {})) as Fields;
  if (kind === "Grep" || kind === "Glob") input = withPathList(input, session.launch.cwd);
  const answer = await session.decide({ tool, input });
  if (answer.verdict !== "allow") return refusal(answer.reason);

  const args = { ...answer.input };
  if (kind === "Grep" && args.glob !== input.glob) args.glob = globList(args.glob);
  if (kind === "Agent") args.model = model;
  if (kind === "Bash") args.command = commandPrefix(session) + args.command;
  return { permissionDecision: "allow", modifiedArgs: isPatch ? args.patch : args };
}
