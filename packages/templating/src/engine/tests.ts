import { type BuiltIn, takes } from "./built-in.js";
import { OPERATORS } from "./operators.js";
import { asInteger, asString, expected, Float, isNumber, Missing, Opaque } from "./values.js";

const comparison = (operator: keyof typeof OPERATORS): BuiltIn =>
  takes("other", (value, other = null) => OPERATORS[operator](value, other));

/** The tests that follow `is`, by name. */
export const TESTS: Record<string, BuiltIn> = {
  defined: takes("", (value) => !(value instanceof Missing)),
  undefined: takes("", (value) => value instanceof Missing),
  none: takes("", (value) => value === null),
  true: takes("", (value) => value === true),
  false: takes("", (value) => value === false),
  boolean: takes("", (value) => typeof value === "boolean"),
  string: takes("", (value) => typeof value === "string"),
  number: takes("", isNumber),
  integer: takes("", (value) => typeof value === "number"),
  float: takes("", (value) => value instanceof Float),
  mapping: takes("", (value) =>
    value instanceof Opaque ? expected("data", value) : value instanceof Map,
  ),
  odd: takes("", (value) => asInteger(value) % 2 !== 0),
  even: takes("", (value) => asInteger(value) % 2 === 0),
  divisibleby: takes("number", (value, by = null) => OPERATORS["%"](value, by) === 0),
  startingwith: takes("text", (value, start) => asString(value).startsWith(asString(start))),
  endingwith: takes("text", (value, end) => asString(value).endsWith(asString(end))),
  in: comparison("in"),
  eq: comparison("=="),
  equalto: comparison("=="),
  "==": comparison("=="),
  ne: comparison("!="),
  "!=": comparison("!="),
  lt: comparison("<"),
  le: comparison("<="),
  gt: comparison(">"),
  ge: comparison(">="),
};
