import { allow, deny, excerpt } from "../policy/decision.js";
import type { Decision, Policy } from "../policy/types.js";
import type { ToolCall } from "../tools/types.js";
import type { Turn } from "./adapter.js";

/**
 * Decides a call to the end, so that the verdict is `allow` or `deny`. An `ask` goes to `approve`.
 * With nobody to ask it is a refusal, and so is a write outside the project that no rule names.
 */
export async function settleCall(
  policy: Policy,
  call: ToolCall,
  approve?: Turn["approve"],
): Promise<Decision> {
  const decision = policy.check({ ...call, unattended: !approve });
  if (decision.verdict !== "ask") return decision;
  const { rule, reason, input } = decision;
  if (!approve)
    return deny(
      rule,
      `${reason} Nobody is here to give it.`,
      "Go on without this call, and say that it needs approval.",
    );
  try {
    if (await approve({ call, reason }))
      return { ...allow(rule, `${reason} The user gave it.`), ...(input && { input }) };
    return deny(
      rule,
      `${reason} The user declined.`,
      "Do not try it another way. Ask what to do instead.",
    );
  } catch (error) {
    return deny(
      rule,
      `${reason} Asking failed: ${excerpt(String(error))}.`,
      "Go on without this call.",
    );
  }
}
