import type { ToolCall } from "../../tools/types.js";
import type { Decision, Policy } from "../types.js";
import { needsSandbox } from "./advisory-limits.js";

/** Returns a `check` that takes commands to run in the sandbox when a run of the persona has one. */
export function checkAsRun(policy: Policy): (call: ToolCall) => Decision {
  let sandboxed: boolean | undefined;
  return (call) =>
    policy.check({
      ...call,
      // Finding out takes many decisions, and few calls depend on it.
      get sandboxed() {
        sandboxed ??= needsSandbox(policy);
        return sandboxed;
      },
    });
}
