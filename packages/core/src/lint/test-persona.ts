import { countingCheck, createTally } from "../adapter/call-tally.js";
import { memoize } from "../memoize.js";
import type { Persona, PersonaTest } from "../persona/persona.js";
import { asParent } from "../persona/rule-set.js";
import { parseCall } from "../persona/rules/parse-call.js";
import { createPolicy } from "../policy/create-policy.js";
import { checkAsRun } from "../policy/reach/check-as-run.js";
import type { Decision, PolicyOptions } from "../policy/types.js";

/** One of a persona's tests, with the decision that its call got. */
export interface TestResult extends PersonaTest {
  readonly passed: boolean;
  readonly decision: Decision;
}

/**
 * Decides each call under a persona's `tests`, from the project root, as a run would. Nothing is run.
 * A rule set with only denies is tested as a child would feel it.
 * Only repeats of one call count together towards `max_calls`, so that a spent rule cannot make
 * another call's test pass.
 *
 * @throws PersonaError when the persona's `extends` is unresolved.
 */
export function testPersona(persona: Persona, options: PolicyOptions = {}): TestResult[] {
  if (persona.tests.length === 0) return [];
  const check = checkAsRun(createPolicy(asParent(persona), options));
  const checkOf = memoize((_call: string) => countingCheck({ check }, createTally()));
  const results: TestResult[] = [];
  const refusedLast = [...persona.tests.entries()].sort(
    ([, a], [, b]) => Number(a.expected === "deny") - Number(b.expected === "deny"),
  );
  for (const [at, test] of refusedLast) {
    const { decision } = checkOf(test.call)(parseCall(test.call, test));
    results[at] = { ...test, passed: decision.verdict === test.expected, decision };
  }
  return results;
}
