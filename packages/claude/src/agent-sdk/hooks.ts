import type { CanUseTool, HookCallback, Options } from "@anthropic-ai/claude-agent-sdk";
import { type Decision, formatRefusal, type Guard, type ToolCall } from "@personakit/core";
import { callOfHookInput, hookOutput } from "../hook/protocol.js";
import type { ToolUseTally } from "./tool-use-tally.js";

type Hooks = NonNullable<Options["hooks"]>;
type Input = Record<string, unknown>;

/**
 * Adds the persona's hook to the caller's. Their hooks and `canUseTool` can replace the input of a
 * call that was already allowed, so each replacement is judged too.
 */
export function guardCallbacks(
  own: Options,
  guard: Guard,
  { attended, approves, tally }: { attended: boolean; approves: boolean; tally: ToolUseTally },
): Pick<Options, "hooks" | "canUseTool"> {
  // A PermissionRequest has no id, so a counted tool use is found again by its input.
  const counted = new Map<string, string | undefined>();
  const signatureOf = (tool: string, input: unknown) => JSON.stringify([tool, input]);
  async function judge(call: ToolCall, id: string | undefined): Promise<Decision> {
    tally.turnTo(id);
    // With a person present, an `ask` is left to the host.
    const decision = attended ? guard.begin(call).end() : await guard.decide(call);
    if (decision.verdict === "deny") tally.release(id);
    if (tally.has(id)) counted.set(signatureOf(call.tool, decision.input ?? call.input), id);
    return decision;
  }
  const idOf = (event: Parameters<HookCallback>[0]): string | undefined => {
    if ("tool_use_id" in event) return event.tool_use_id;
    return "tool_input" in event
      ? counted.get(signatureOf(event.tool_name, event.tool_input))
      : undefined;
  };
  // `canUseTool` is not told where the shell has gone, but this hook always runs before it.
  let cwd: string | undefined;
  const decide: HookCallback = async (event) => {
    const call = callOfHookInput(event);
    cwd = call.cwd;
    return hookOutput(await judge(call, idOf(event)), { approves });
  };

  const rejudged =
    (callback: HookCallback): HookCallback =>
    async (event, ...rest) => {
      const output = await callback(event, ...rest);
      const answer = "hookSpecificOutput" in output ? output.hookSpecificOutput : undefined;
      if (!("tool_name" in event)) return output;
      const again = (input: Input) =>
        judge({ tool: event.tool_name, input, cwd: event.cwd }, idOf(event));
      if (answer?.hookEventName === "PreToolUse" && answer.updatedInput) {
        if (answer.permissionDecision === "deny") return output;
        const ours = hookOutput(await again(answer.updatedInput), { approves: false });
        return { ...output, hookSpecificOutput: { ...answer, ...ours.hookSpecificOutput } };
      }
      if (answer?.hookEventName !== "PermissionRequest") return output;
      const decision = await approval(answer.decision, again);
      return { ...output, hookSpecificOutput: { ...answer, decision } };
    };
  const wrap = (matchers: Hooks["PreToolUse"] = []) =>
    matchers.map((matcher) => ({ ...matcher, hooks: matcher.hooks.map(rejudged) }));

  const { canUseTool, hooks } = own;
  const ask: CanUseTool | undefined =
    canUseTool &&
    (async (tool, ...rest) => {
      const place = cwd;
      const answer = await canUseTool(tool, ...rest);
      const id = rest[1]?.toolUseID;
      if (answer?.behavior === "deny") tally.release(id);
      return answer && approval(answer, (input) => judge({ tool, input, cwd: place }, id));
    });
  return {
    canUseTool: ask,
    hooks: {
      ...hooks,
      ...(hooks?.PermissionRequest && { PermissionRequest: wrap(hooks.PermissionRequest) }),
      // Without `onFailure`, a callback that throws lets the call run.
      PreToolUse: [...wrap(hooks?.PreToolUse), { hooks: [decide], onFailure: "block" }],
    },
  };
}

/** An approval answers an `ask`, but cannot swap in a call that the persona denies. */
async function approval<Answer extends { behavior: string; updatedInput?: Input }>(
  answer: Answer,
  judge: (input: Input) => Promise<Decision>,
): Promise<Answer | { behavior: "deny"; message: string }> {
  const { behavior, updatedInput } = answer;
  if (behavior !== "allow" || !updatedInput || Object.keys(updatedInput).length === 0)
    return answer;
  const decision = await judge(updatedInput);
  if (decision.verdict === "deny") return { behavior: "deny", message: formatRefusal(decision) };
  return { ...answer, updatedInput: decision.input ?? updatedInput };
}
