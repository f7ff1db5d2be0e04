import { PersonaError, type Place } from "../diagnostics.js";
import type { PersonaTest } from "../persona/persona.js";
import { parseCall } from "../persona/rules/parse-call.js";
import { splitRules } from "../persona/rules/parse-rule.js";
import type { Located } from "./yaml.js";

/** Reads a `tests` block, in the order of its lines. Throws if a call does not parse. */
export function readTests(block: Located): PersonaTest[] {
  if (block.value === undefined) return [];
  return (["allow", "ask", "deny"] as const)
    .flatMap((expected) =>
      callsOf(block.at(expected)).map(({ text, place }) => {
        checkCall(text, place);
        return { call: text.trim(), expected, file: place.file, line: place.line };
      }),
    )
    .sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}

/** Unlike a rule, an entry of a list is never split: a shell line may hold any text. */
function callsOf(node: Located): { text: string; place: Place }[] {
  const { value, place } = node;
  if (typeof value === "string") return splitRules(value).map((text) => ({ text, place }));
  if (!Array.isArray(value)) return [];
  return value.map((text, index) => ({ text, place: node.at(index).place }));
}

function checkCall(text: string, place: Place): void {
  const fail = (problem: string): never => {
    const message = `The test ${JSON.stringify(text.slice(0, 120))} ${problem}`;
    throw PersonaError.of("invalid-call", message, place);
  };
  if (text.includes("(") && !text.includes(")")) {
    fail(
      'has no closing bracket. Add it, or put the whole call in quotes: YAML cuts an unquoted one at " #", and at a comma inside [ ].',
    );
  }
  const parts = splitRules(text);
  if (parts.length > 1 && parts.every((part) => /^\w+(?:\(.*\))?$/s.test(part))) {
    fail("holds several calls. Give each its own entry.");
  }
  parseCall(text, place);
}
