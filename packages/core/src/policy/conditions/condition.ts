import { LIMITS } from "../../limits.js";
import type { RuleEffect } from "../../paths/path-glob.js";
import type { Condition } from "../../persona/rules/rule.js";
import { compileValuePattern } from "../../persona/rules/value-pattern.js";

/** Stands for an argument, or a part of one, that a call does not have. */
export const MISSING = Symbol("missing");
/** Stands for what a dotted name finds in a value that is no object. */
const NO_OBJECT = Symbol("no object");

/** Every value that a dotted name reaches, with each list taken apart. */
export function valuesAt(input: unknown, name: string): unknown[] {
  const found: unknown[] = [];
  collect(input, name, found, 0);
  return found;
}

function collect(value: unknown, name: string, found: unknown[], depth: number): void {
  if (depth > LIMITS.nesting) throw new Error(`its input nests over ${LIMITS.nesting} deep`);
  if (value === undefined) found.push(MISSING);
  else if (Array.isArray(value)) {
    // To many servers, an empty list is the same as none.
    if (value.length === 0) found.push(MISSING);
    for (const item of value) collect(item, name, found, depth + 1);
  } else if (name === "") found.push(value);
  else if (typeof value !== "object" || value === null) found.push(NO_OBJECT);
  else {
    let isNamed = false;
    for (const key of Object.keys(value)) {
      const length = key.length;
      if (length !== name.length && name[length] !== ".") continue;
      const isExact = name.startsWith(key);
      // Some servers, such as those written in Go, take `Owner` for `owner`.
      if (!isExact && fold(name.slice(0, length)) !== fold(key)) continue;
      isNamed ||= isExact;
      collect((value as Record<string, unknown>)[key], name.slice(length + 1), found, depth + 1);
    }
    if (!isNamed) found.push(MISSING);
  }
}

const fold = (text: string): string => text.toUpperCase().toLowerCase();

const typeOf = (value: unknown): string => (value === null ? "null" : typeof value);

/** Whether one value meets a condition. Undefined when it is of the wrong type. */
function compileTest(
  { values, pattern, minimum = -Infinity, maximum = Infinity }: Condition,
  effect: RuleEffect,
): (value: unknown) => boolean | undefined {
  if (values) {
    const [members, types] = [new Set<unknown>(values), new Set(values.map(typeOf))];
    return (value) => (types.has(typeOf(value)) ? members.has(value) : undefined);
  }
  if (pattern !== undefined) {
    // A line break must neither hide text from a deny nor carry more past an allow.
    const matches = compileValuePattern(pattern, effect === "restrict");
    return (value) => (typeof value === "string" ? matches(value) : undefined);
  }
  return (value) =>
    typeof value === "number" && !Number.isNaN(value)
      ? value >= minimum && value <= maximum
      : undefined;
}

type ValuesTest = (values: readonly unknown[]) => boolean;

/** Each is compiled on first use, as a pattern costs time and most rules are never tried. */
const compiled: Record<RuleEffect, WeakMap<Condition, ValuesTest>> = {
  allow: new WeakMap(),
  restrict: new WeakMap(),
};

/**
 * Compiles a condition over the values of its argument. An allow needs every one to match. A deny
 * or an ask needs one, and takes a value of the wrong type for a match.
 */
export function compileCondition(condition: Condition, effect: RuleEffect): ValuesTest {
  let meets = compiled[effect].get(condition);
  if (!meets) {
    const test = compileTest(condition, effect);
    meets =
      effect === "allow"
        ? (values) => values.every((value) => test(value) === true)
        : (values) => values.some((value) => value !== MISSING && test(value) !== false);
    compiled[effect].set(condition, meets);
  }
  return meets;
}
