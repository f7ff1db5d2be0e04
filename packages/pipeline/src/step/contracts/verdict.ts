import * as v from "valibot";
import type { Judgement } from "../../model/contract.js";
import { asValue } from "../../placeholders/json-values.js";

/** What a judge decided. `problem` breaks the contract, and `doubt` does not. */
export interface Verdict {
  readonly problem?: string;
  readonly doubt?: string;
}

const LONGEST_REASON = 4000;
const reason = v.fallback(v.string(), "It gave no reason.");
const REVIEW = v.object({
  verdict: v.pipe(v.string(), v.toLowerCase(), v.picklist(["pass", "warn", "fail"])),
  reason,
});
const SCORES = v.object({
  criteria: v.array(v.object({ number: v.number(), pass: v.boolean(), reason })),
});

/** How each kind of judge is to answer. */
export const ANSWER_FORMS: Readonly<Record<Judgement["type"], string>> = {
  agent_review:
    '{"verdict": "pass" | "warn" | "fail", "reason": "what is wrong, where, and how to mend it"}',
  llm_judge:
    '{"criteria": [{"number": 1, "pass": true | false, "reason": "why"}]}, with one entry for each criterion',
};

/** The verdict that ends a judge's reply. Undefined if it does not end in one. */
export function verdictIn(reply: string, judgement: Judgement): Verdict | undefined {
  const json = closingObject(reply);
  if (judgement.type === "agent_review") {
    const { success, output } = v.safeParse(REVIEW, json);
    if (!success) return undefined;
    const why = output.reason.slice(0, LONGEST_REASON);
    return { pass: {}, warn: { doubt: why }, fail: { problem: why } }[output.verdict];
  }
  const { success, output } = v.safeParse(SCORES, json);
  if (!success) return undefined;
  const { criteria, threshold } = judgement;
  const failures = criteria.flatMap((criterion, index) => {
    const answers = output.criteria.filter(({ number }) => number === index + 1);
    const why = answers.length > 0 ? answers.find(({ pass }) => !pass)?.reason : "Not answered.";
    return why === undefined ? [] : `- ${criterion.slice(0, 200)}: ${why}`.slice(0, LONGEST_REASON);
  });
  const passed = criteria.length - failures.length;
  if (passed / criteria.length >= threshold) return {};
  const score = `${passed} of ${criteria.length} criteria pass, and the threshold is ${threshold}.`;
  return { problem: [score, ...failures].join("\n") };
}

/** The last one, because a judge may first quote a verdict that the work itself holds. */
function closingObject(reply: string): unknown {
  const end = reply.lastIndexOf("}") + 1;
  for (const { index } of reply.matchAll(/\{\s*"/g)) {
    const value = asValue(reply.slice(index, end));
    if (typeof value === "object") return value;
  }
  return undefined;
}
