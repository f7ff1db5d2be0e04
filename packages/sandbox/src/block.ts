import type { Decision, Persona, ToolCall } from "@personakit/core";
import { authorsReason } from "@personakit/core/internal";

/** Something that a program tried, and the sandbox did not let happen. */
export interface Block {
  /** What was tried, as the call of a tool that does the same. */
  readonly call: ToolCall;
  /** Its `hint` names the key that would open it. A stand-in is an `allow`: the program went on. */
  readonly decision: Decision;
}

const MAX_NOTES = 8;

/** A refusal of the sandbox's. */
export function refuse(call: ToolCall, rule: string | null, reason: string, hint: string): Block {
  return { call, decision: { verdict: "deny", rule, reason, hint } };
}

/** A block with the `reason` of the deny or ask that caused it. */
export function withAuthorsReason(block: Block, { deny, ask }: Persona): Block {
  const { decision } = block;
  const rule = [...deny, ...ask].find(({ text, when }) => text === decision.rule && !when);
  const words = rule ? authorsReason(rule) : "";
  if (decision.reason.includes(words)) return block;
  return { ...block, decision: { ...decision, reason: decision.reason + words } };
}

/** Blocks as lines for the model, to follow a command's own output. */
export function formatBlocks(blocks: readonly Block[]): string {
  const lines = blocks.slice(0, MAX_NOTES).map(({ decision: { reason, hint } }) =>
    // A path or a host is a program's text, and may hold anything.
    `${reason} ${hint ?? ""}`.replace(/\p{Cc}/gu, "?").trim(),
  );
  if (blocks.length > MAX_NOTES) lines.push(`And ${blocks.length - MAX_NOTES} more.`);
  return lines.map((line) => `Sandbox: ${line}\n`).join("");
}
