import type { Rule } from "../persona/rules/rule.js";
import { allow, deny, excerpt } from "../policy/decision.js";
import { collectNeeded } from "../policy/needed-rules.js";
import type { Decision, Policy } from "../policy/types.js";
import type { ToolCall } from "../tools/types.js";
import { countingCheck, createTally } from "./call-tally.js";

/** A question for the person present: the persona's `ask`, or the host's own approval. */
export interface Approval {
  readonly call: ToolCall;
  readonly reason: string;
}

/** Puts a question to the person present, and resolves to their yes or no. */
export type Approve = (question: Approval) => Promise<boolean>;

const checks = new WeakMap<Policy, ReturnType<typeof countingCheck>>();

/**
 * Decides one call to the end, going by the tools that `policy.filter` has seen. With nobody to
 * ask, an `ask` is a refusal, and so is a write outside the project that no rule names. Towards
 * `max_calls`, all the calls that are settled on one policy count together.
 */
export async function settleCall(
  policy: Policy,
  call: ToolCall,
  approve?: Approve,
): Promise<Decision> {
  const check = checks.get(policy) ?? countingCheck(policy, policy.tally ?? createTally());
  checks.set(policy, check);
  const needed = policy.log && new Set<Rule>();
  const { decision, giveBack } = collectNeeded(needed, () =>
    check({ ...call, unattended: !approve }),
  );
  const settled = decision.verdict === "ask" ? await settleAsk(decision, call, approve) : decision;
  if (settled.verdict === "deny") giveBack?.();
  const by = decision.verdict === "ask" && approve ? "person" : "policy";
  policy.log?.add({ call, decision: settled, by, needed });
  return settled;
}

/** Turns an `ask` into an allow or a refusal. */
export async function settleAsk(
  { rule, reason, input }: Decision,
  call: ToolCall,
  approve: Approve | undefined,
): Promise<Decision> {
  const refuse = (why: string, hint: string): Decision => deny(rule, `${reason} ${why}`, hint);
  if (!approve)
    return refuse(
      "Nobody is here to give it.",
      "Go on without this call, and say that it needs approval.",
    );
  try {
    if (await approve({ call, reason }))
      return { ...allow(rule, `${reason} The user gave it.`), ...(input && { input }) };
    return refuse("The user declined.", "Do not try it another way. Ask what to do instead.");
  } catch (error) {
    return refuse(`Asking failed: ${excerpt(String(error))}.`, "Go on without this call.");
  }
}
