import type { Decision, ToolCall } from "@personakit/core";
import { printError } from "./terminal.js";

/** Prints a refused call on standard error. */
export function reportRefusal(event: { call: ToolCall; decision: Decision }, lead = ""): void {
  const { verdict, reason, hint } = event.decision;
  if (verdict === "deny")
    printError(`${lead}refused ${event.call.tool}: ${reason}${hint ? `\n${hint}` : ""}`);
}
