import type { Fields, HostSession } from "@personakit/host-kit";
import { NEEDS_NO_RULE, withoutNamespace } from "./tools.js";

/** What an answer depends on, besides the persona. */
export interface HookContext {
  /** The model that subagents must keep to. */
  readonly model: string | undefined;
  /** What the main agent is told after its system prompt. */
  readonly instructions: string;
  /** The names that hooks are given for the tools that we serve, and decide when they are called. */
  readonly served: ReadonlySet<string>;
  /** Each tool of the user's servers as rules name it, by the name that hooks are given. */
  readonly mcpTools: ReadonlyMap<string, string>;
  /** Sees each event first, and may give a reason to refuse it. */
  watch(event: Fields): string | undefined;
}

/** A bare `allow` counts as a failed hook. */
const GO_ON = {};

const answer = (fields: Fields): Fields => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", ...fields },
});
/** Codex trims the last sentence, which must not be the hint. */
const refuse = (reason: string): Fields =>
  answer({ permissionDecision: "deny", permissionDecisionReason: `${reason} Nothing was run` });

/** Answers one event of Codex's hooks. */
export async function answerHook(
  session: HostSession,
  context: HookContext,
  event: Fields,
): Promise<Fields> {
  const objection = context.watch(event);
  const { hook_event_name: hookEventName, agent_type: role } = event;
  // A role's own instructions replace those that the subagent would inherit.
  if (hookEventName === "SubagentStart" && role !== "default" && context.instructions)
    return { hookSpecificOutput: { hookEventName, additionalContext: context.instructions } };
  if (hookEventName !== "PreToolUse") return GO_ON;
  if (objection) return refuse(objection);
  // A role in the user's config can name a model.
  if (event.agent_id && context.model && event.model !== context.model)
    return refuse(`A subagent must run on ${context.model}. Stop, and say so.`);
  const name = withoutNamespace(String(event.tool_name));
  if (context.served.has(name) || NEEDS_NO_RULE.has(name)) return GO_ON;
  const tool = name.startsWith("mcp__") ? context.mcpTools.get(name) : name;
  if (!tool) return refuse(`${name} is not known as one tool of one server. Use another tool.`);

  const given = event.tool_input as Fields;
  const isSpawn = tool === "spawn_agent";
  const input = isSpawn ? { agent_type: "default", ...given } : given;
  const decided = await session.decide({ tool, input, cwd: String(event.cwd) });
  if (decided.verdict !== "allow") return refuse(decided.reason);
  const updatedInput = isSpawn ? { ...given, model: undefined } : decided.input;
  return updatedInput === given ? GO_ON : answer({ permissionDecision: "allow", updatedInput });
}
