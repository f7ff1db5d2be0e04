import type { CanUseTool, HookCallback, Options } from "@anthropic-ai/claude-agent-sdk";
import { type Decision, formatRefusal, type Guard, type ToolCall } from "@personakit/core";
import { callOfHookInput, hookOutput } from "../hook/protocol.js";

type Hooks = NonNullable<Options["hooks"]>;
type Input = Record<string, unknown>;

/**
 * Adds the persona's hook to the caller's. Their hooks and `canUseTool` can replace the input of a
 * call that was already allowed, so each replacement is judged too.
 */
export function guardCallbacks(
  own: Options,
  guard: Guard,
  { attended, approves }: { attended: boolean; approves: boolean },
): Pick<Options, "hooks" | "canUseTool"> {
  // With a person present, an `ask` is left to the host.
  const judge = async (call: ToolCall) => (attended ? guard.begin(call).end() : guard.decide(call));
  // `canUseTool` is not told where the shell has gone, but this hook always runs before it.
  let cwd: string | undefined;
  const decide: HookCallback = async (event) => {
    const call = callOfHookInput(event);
    cwd = call.cwd;
    return hookOutput(await judge(call), { approves });
  };

  const rejudged =
    (callback: HookCallback): HookCallback =>
    async (event, ...rest) => {
      const output = await callback(event, ...rest);
      const answer = "hookSpecificOutput" in output ? output.hookSpecificOutput : undefined;
      if (!("tool_name" in event)) return output;
      const again = (input: Input) => judge({ tool: event.tool_name, input, cwd: event.cwd });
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
      return answer && approval(answer, (input) => judge({ tool, input, cwd: place }));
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
