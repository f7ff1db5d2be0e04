import type { Condition, Rule, Scalar } from "./rule.js";

/** Text gets quotes when it could be taken for another type, or for two values. */
function describeValue(value: Scalar): string {
  const isPlain =
    typeof value === "string" && /^(?!(?:true|false|null)$)[a-z][\w./@-]*$/i.test(value);
  return isPlain ? value : JSON.stringify(value);
}

/** What a condition asks for, such as "at most 100". */
export function describeWanted({ values, minimum, maximum, pattern }: Condition): string {
  if (pattern !== undefined) return `text matching /${pattern}/`;
  if (values) {
    const all = values.map(describeValue).join(", ");
    return values.length === 1 ? all : `one of [${all}]`;
  }
  if (minimum === undefined) return `at most ${maximum}`;
  return maximum === undefined ? `at least ${minimum}` : `from ${minimum} to ${maximum}`;
}

/** A rule on one line, with all that bears on a verdict. For a short rule, that is its text. */
export function describeRule({ text, when, except, maxCalls }: Omit<Rule, "tool">): string {
  if (!when && !except && maxCalls === undefined) return text;
  const conditions = when?.map((each) => `${each.argument} is ${describeWanted(each)}`);
  return [
    text,
    except && `except [${except.join(", ")}]`,
    conditions && `when ${conditions.join(" and ")}`,
    maxCalls !== undefined && `for ${maxCalls} ${maxCalls === 1 ? "call" : "calls"}`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Equal for two rules exactly when they say the same in the same words. */
export function identityOf({ text, when, except, maxCalls }: Rule): string {
  const isShort = !when && !except && maxCalls === undefined;
  return isShort ? text : JSON.stringify([text, when, except, maxCalls]);
}
