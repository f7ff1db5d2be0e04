import type { Decision, ToolCall } from "@personakit/core";

/** Something that a program tried, and the sandbox did not let happen. */
export interface Block {
  /** What was tried, as the call of a tool that does the same. */
  readonly call: ToolCall;
  /** Its `hint` names the key that would open it. A stand-in is an `allow`: the program went on. */
  readonly decision: Decision;
}
