import type { RuleEffect } from "../../paths/path-glob.js";
import type { Condition, Rule } from "../../persona/rules/rule.js";
import { compileCondition } from "../conditions/condition.js";

/** Past this many candidates for one rule there is no proof, which keeps the time linear. */
export const MAX_CANDIDATES = 100;

/** Equal for two `when` blocks that differ only in the order of their keys and values. */
function conditionsKey(when: readonly Condition[] = []): string {
  const keyOf = ({ argument, values, minimum, maximum, pattern }: Condition): string => {
    const members = values && [...new Set(values.map((value) => JSON.stringify(value)))].sort();
    return JSON.stringify([argument, members, minimum, maximum, pattern]);
  };
  return when.map(keyOf).sort().join();
}

/** Equal for two rules that match the same calls, whatever their spelling and order. */
export function matchKey({ tool, scope, when, except }: Rule): string {
  const pattern = !scope || scope.implied ? "*" : scope.pattern;
  if (!when && !except) return `${tool}(${pattern})`;
  return JSON.stringify([tool, pattern, conditionsKey(when), [...new Set(except)].sort()]);
}

function typesOf({ values, pattern }: Condition): string[] {
  if (!values) return [pattern === undefined ? "number" : "string"];
  return [...new Set(values.map((value) => (value === null ? "null" : typeof value)))];
}

/** Returns a test of whether `outer` holds for every argument that another condition holds for. */
function compileImplication(outer: Condition, effect: RuleEffect) {
  const types = typesOf(outer);
  let holds: ReturnType<typeof compileCondition> | undefined;
  return (inner: Condition, innerEffect: RuleEffect): boolean => {
    // A deny matches every value of a type that it does not list, and an allow matches none.
    if (innerEffect === "restrict") {
      const listed = typesOf(inner);
      if (effect === "allow" || !types.every((type) => listed.includes(type))) return false;
    }
    if (inner.values) {
      holds ??= compileCondition(outer, effect);
      return inner.values.every((value) => holds?.([value]));
    }
    if (outer.values || inner.pattern !== outer.pattern) return false;
    return (
      (inner.minimum ?? -Infinity) >= (outer.minimum ?? -Infinity) &&
      (inner.maximum ?? Infinity) <= (outer.maximum ?? Infinity)
    );
  };
}

/** Rules that have the same `when`, or none. */
interface Alike<Compiled> {
  readonly when: readonly Condition[];
  readonly rules: Rule[];
  tests?: ReturnType<typeof compileImplication>[];
  compiled?: Compiled;
}

const labelsOf = ({ argument, values }: Condition): string[] =>
  (values ?? []).map((value) => JSON.stringify([argument, value]));

/**
 * Sorts rules by their `when`. The result yields, compiled, each set of them that holds for every
 * call that meets some other conditions.
 */
export function byConditions<Compiled>(
  rules: readonly Rule[],
  effect: RuleEffect,
  compile: (rules: readonly Rule[]) => Compiled,
): (when: Rule["when"], innerEffect: RuleEffect) => Iterable<Compiled> {
  const sets = new Map<string, Alike<Compiled>>();
  for (const rule of rules) {
    const key = conditionsKey(rule.when);
    if (!sets.get(key)?.rules.push(rule)) sets.set(key, { when: rule.when ?? [], rules: [rule] });
  }

  // A set is filed under the values of its most telling condition.
  const uses = new Map<string, number>();
  for (const label of [...sets.values()].flatMap(({ when }) => when.flatMap(labelsOf)))
    uses.set(label, (uses.get(label) ?? 0) + 1);
  const usesOf = ([first = ""]: string[]): number => uses.get(first) ?? Number.MAX_SAFE_INTEGER;
  const byLabel = new Map<string, Alike<Compiled>[]>();
  for (const set of sets.values()) {
    const [labels] = set.when.map(labelsOf).sort((a, b) => usesOf(a) - usesOf(b));
    for (const label of labels?.length === 0 ? [""] : (labels ?? []))
      if (!byLabel.get(label)?.push(set)) byLabel.set(label, [set]);
  }

  return function* (when = [], innerEffect) {
    const labels = when.length > 0 ? [...when.flatMap((each) => labelsOf(each)[0] ?? []), ""] : [];
    const near = labels.flatMap((label) => byLabel.get(label)?.slice(0, MAX_CANDIDATES) ?? []);
    const byArgument = new Map(when.map((condition) => [condition.argument, condition]));
    for (const set of new Set([sets.get(""), sets.get(conditionsKey(when)), ...near])) {
      if (!set) continue;
      set.tests ??= set.when.map((condition) => compileImplication(condition, effect));
      const holds = set.when.every(({ argument }, at) => {
        const inner = byArgument.get(argument);
        return inner && set.tests?.[at]?.(inner, innerEffect);
      });
      if (!holds) continue;
      set.compiled ??= compile(set.rules);
      yield set.compiled;
    }
  };
}
