import { PersonaError } from "../diagnostics.js";
import { LIMITS } from "../limits.js";
import type { Condition, Scalar } from "../persona/rules/rule.js";
import { compileValuePattern } from "../persona/rules/value-pattern.js";
import { suggest } from "../suggest.js";
import { lookalikeInValue } from "./lookalikes.js";
import { isMapping, type Located } from "./yaml.js";

const TESTS = ["minimum", "maximum", "pattern"];
const OTHER_NAMES: Readonly<Record<string, string>> = {
  min: "minimum",
  max: "maximum",
  regex: "pattern",
  matches: "pattern",
};

/** Reads the `when` of a rule. Throws if a condition could never do what its author meant. */
export function readConditions(block: Located): Condition[] {
  const names = isMapping(block.value) ? Object.keys(block.value) : [];
  if (names.length === 0) {
    const message = "`when` must name arguments, as in { owner: acme, amount: { maximum: 100 } }.";
    throw PersonaError.of("invalid-condition", message, block.place);
  }
  return names.map((argument) => readCondition(argument, block.at(argument)));
}

function readCondition(argument: string, node: Located): Condition {
  const fail = (problem: string, at = node): never => {
    throw PersonaError.of("invalid-condition", `\`when.${argument}\` ${problem}`, at.place);
  };
  if (TESTS.includes(argument) && argument !== "pattern")
    fail(`names no argument. Write { ARGUMENT: { ${argument}: … } }.`);
  if (argument.split(".").includes(""))
    fail("must be an argument's name, with dots between names.");
  const { value } = node;
  if (value === null) fail("has no value. Give it one, or write [null] for null itself.");
  if (!isMapping(value)) {
    const items = Array.isArray(value) ? value.map((_, at) => node.at(at)) : [node];
    if (items.length === 0) fail("is an empty list, which nothing matches. List the values.");
    return { argument, values: items.map((item) => readValue(item, fail)) };
  }

  const keys = Object.keys(value);
  if (keys.length === 0) fail("is empty. Give it a value, minimum, maximum or pattern.");
  for (const key of keys.filter((each) => !TESTS.includes(each))) {
    const meant = Object.hasOwn(OTHER_NAMES, key) ? OTHER_NAMES[key] : suggest(key, TESTS);
    const cure = meant
      ? `Did you mean \`${meant}\`?`
      : `The tests are a value, a list, minimum, maximum and pattern. For a part of an object, write \`${argument}.${key}\`.`;
    fail(`has no test \`${key}\`. ${cure}`, node.at(key));
  }
  if ("pattern" in value) {
    const lookalike = lookalikeInValue("when", value.pattern, node.place);
    if (lookalike) throw lookalike;
    if (keys.length > 1) fail("cannot be both text for `pattern` and a number. Keep one.");
    return { argument, pattern: readPattern(value.pattern, fail) };
  }
  for (const key of keys)
    if (!Number.isFinite(value[key])) fail(`needs a number as its ${key}.`, node.at(key));
  const bounds = value as Pick<Condition, "minimum" | "maximum">;
  if (Number(bounds.minimum) > Number(bounds.maximum))
    fail("has a minimum above its maximum, which nothing matches. Swap them.");
  return { argument, ...bounds };
}

type Fail = (problem: string, at?: Located) => never;

function readValue(item: Located, fail: Fail): Scalar {
  const { value, outline } = item;
  if (typeof value === "object" && value !== null)
    fail("may list only text, numbers, true, false and null. Write a rule for each test.", item);
  const lookalike = lookalikeInValue("when", value, item.place);
  if (lookalike) throw lookalike;
  // YAML would turn a version such as 1.10, or a long id, into another number.
  if (typeof value === "number" && (outline.numeral ?? `${value}`) !== JSON.stringify(value))
    fail(`is read as the number ${value}. Write that, or put it in quotes if it is text.`, item);
  return value as Scalar;
}

function readPattern(pattern: unknown, fail: Fail): string {
  if (typeof pattern !== "string") return fail("needs text as its pattern. Put it in quotes.");
  if (pattern.length > LIMITS.ruleLength)
    fail(`has a pattern of over ${LIMITS.ruleLength} characters. Use a list, or several rules.`);
  try {
    compileValuePattern(pattern, false);
  } catch (error) {
    const cure = /\(\?<?[=!]|\\[1-9]/.test(pattern)
      ? "Lookaround and back-references cannot run in linear time. Put what must not match in a deny."
      : "It is a regular expression: write .* for any text, and \\ before a special character.";
    fail(
      `has a pattern that does not parse: ${(error as Error).message.replace(/^error parsing regexp: /, "")}. ${cure}`,
    );
  }
  return pattern;
}
