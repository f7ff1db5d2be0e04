import { PersonaError, type Place } from "../diagnostics.js";
import { LIMITS } from "../limits.js";

/** Returns a function that adds up one persona's rules, and throws once there are too many. */
export function ruleCounter(place: Place): (added: number) => void {
  let count = 0;
  return (added) => {
    count += added;
    if (count <= LIMITS.rules) return;
    const message = `The persona has more than ${LIMITS.rules} rules. Merge some with wildcards.`;
    throw PersonaError.of("too-many-rules", message, place);
  };
}
