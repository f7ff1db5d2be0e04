import { isMapping } from "@personakit/core/internal";

/** How Claude Code words a call that did not run. Older versions leave no other trace of it. */
const WORDINGS = [
  /^The user doesn't want to (?:proceed|take this action)/,
  /^\[Request interrupted by user for tool use/,
  /^Permission (?:to \w+ |for this )/,
  /^Claude requested permissions? to /,
  /^(?:PreToolUse|PermissionRequest)\b|^Hook PreToolUse|^\S+ operation blocked by hook/,
  /^This (?:Bash )?command (?:requires approval|contains multiple operations)/,
  /^[^\n]* (?:was blocked\. For security|needs approval\. The path|has been denied by permission rule)/,
  /^File is (?:in a directory that is denied|covered by a Read deny rule)/,
  /^No such tool available/,
];

/** Whether a `tool_result` block of a transcript's record says that its call was not let through. */
export function isRefusal(
  record: Record<string, unknown>,
  block: Record<string, unknown>,
): boolean {
  // Escape during a command is also written as a rejection.
  if (block.is_error !== true || record.toolCallEnded === "stopped_during_run") return false;
  const { permissionDecision, toolDenialKind } = record;
  if (toolDenialKind !== undefined) return true;
  if (isMapping(permissionDecision)) return permissionDecision.decision === "reject";
  const first: unknown = Array.isArray(block.content) ? block.content[0]?.text : block.content;
  const text = String(first)
    .slice(0, 1000)
    .replace(/^(?:<tool_use_error>)?(?:Error: )?/, "");
  return WORDINGS.some((wording) => wording.test(text));
}
