import type { RunEvent } from "@personakit/core";
import type { Block } from "./block.js";

/** A block as the event that an adapter's `run` yields: a refusal by the sandbox, or a warning about a stand-in. */
export function blockEvent({ call, decision }: Block): RunEvent {
  if (decision.verdict === "deny") return { type: "decision", call, decision, by: "sandbox" };
  const message = `${decision.reason} ${decision.hint}`;
  return { type: "warning", diagnostic: { severity: "warning", code: "stand-in", message } };
}
