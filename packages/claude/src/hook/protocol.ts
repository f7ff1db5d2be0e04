import { type Decision, formatRefusal, PersonaError, type ToolCall } from "@personakit/core";

/** The answer to a PreToolUse hook, in the shape that Claude Code and the Agent SDK read. */
export interface HookOutput {
  hookSpecificOutput: {
    hookEventName: "PreToolUse";
    /** Absent when the host's own permission rules and prompts decide. */
    permissionDecision?: "allow" | "ask" | "deny";
    permissionDecisionReason?: string;
    updatedInput?: Record<string, unknown>;
    additionalContext?: string;
  };
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * The call that a PreToolUse input asks about. It is checked by hand, as this runs on every call
 * and in a process of its own.
 *
 * @throws PersonaError when the input is anything else.
 */
export function callOfHookInput(input: unknown): ToolCall {
  const fields = isRecord(input) ? input : {};
  const { hook_event_name: event = "PreToolUse", tool_name: tool, tool_input: given, cwd } = fields;
  const isPlace = cwd === undefined || typeof cwd === "string";
  if (event === "PreToolUse" && typeof tool === "string" && tool && isRecord(given) && isPlace) {
    return { tool, input: given, cwd };
  }
  const message =
    'The input is not a PreToolUse event. Send one JSON object, such as {"tool_name": "Read", "tool_input": {"file_path": "a.txt"}}.';
  throw PersonaError.of("bad-hook-input", message);
}

/** The session of a hook's input. A subagent has that of the session which started it. */
export function sessionOfHookInput(input: unknown): string | undefined {
  return isRecord(input) && typeof input.session_id === "string" ? input.session_id : undefined;
}

/**
 * A decision as a hook's answer. With `approves`, our allow is the approval. Without it, an allow
 * only raises no objection, and the host's own prompts remain.
 */
export function hookOutput(decision: Decision, { approves }: { approves: boolean }): HookOutput {
  const { verdict, reason, input, hint } = decision;
  const refused = verdict === "deny";
  return {
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      ...((verdict !== "allow" || approves) && {
        permissionDecision: verdict,
        permissionDecisionReason: refused ? formatRefusal(decision) : reason,
      }),
      ...(input && !refused && { updatedInput: { ...input } }),
      ...(input && hint && verdict === "allow" && { additionalContext: hint }),
    },
  };
}
