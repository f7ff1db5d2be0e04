import { deny } from "../decision.js";
import type { ToolPlan } from "../tool-plan.js";
import { type CheckContext, ownLimit, type ToolCheck } from "./check.js";

/** Refuses every shell call whose verdict depends on what the command does. */
export function createShellCheck(plan: ToolPlan, { files, hosts }: CheckContext): ToolCheck {
  const fileRule =
    files.allWrites ?? files.allReads ?? files.firstRule("write") ?? files.firstRule("read");
  const limit = ownLimit(plan) ?? fileRule?.text ?? hosts.limit;
  const decision = limit
    ? deny(limit, `Shell commands cannot be checked against ${limit}.`, "Use the file tools.")
    : plan.decision;
  return { limit, decide: () => decision };
}
