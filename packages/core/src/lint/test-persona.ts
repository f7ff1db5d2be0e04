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
 *
 * @throws PersonaError when the persona's `extends` is unresolved.
 */
export function testPersona(persona: Persona, options: PolicyOptions = {}): TestResult[] {
  if (persona.tests.length === 0) return [];
  const check = checkAsRun(createPolicy(asParent(persona), options));
  return persona.tests.map((test) => {
    const decision = check(parseCall(test.call, test));
    return { ...test, passed: decision.verdict === test.expected, decision };
  });
}
