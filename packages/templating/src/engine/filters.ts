import { fail } from "../template-error.js";
import { nested } from "./budget.js";
import { type BuiltIn, NO_KEYWORDS, pick, takes } from "./built-in.js";
import { compare, lookUp, sum } from "./operators.js";
import { TESTS } from "./tests.js";
import { TEXT_FILTERS } from "./text-filters.js";
import {
  asMap,
  asNumber,
  asString,
  expected,
  float,
  integer,
  isTrue,
  itemsOf,
  join,
  Missing,
  toText,
  type Value,
} from "./values.js";

/** Follows a dotted path, such as `owner.name`. */
function attributeOf(item: Value, path: Value | undefined): Value {
  if (path === undefined) return item;
  const keys = asString(path).split(".");
  return keys.reduce((at: Value, key) => lookUp(at, /^\d+$/.test(key) ? Number(key) : key), item);
}

/** Builds of minijinja differ on how letters outside ASCII are folded. */
function foldCase(value: Value): Value {
  if (typeof value !== "string") return asNumber(value) === 0 ? 0 : value;
  if (/^[\t-~]*$/.test(asString(value))) return value.toLowerCase();
  return fail("Text outside ASCII can be ordered only with case_sensitive=true");
}

const keyOf = (attribute: Value | undefined, exact: Value | undefined) => (item: Value) => {
  const key = attributeOf(item, attribute);
  return isTrue(exact) ? key : foldCase(key);
};

function sort(items: Value[], key: (item: Value) => Value, reverse?: Value): Value[] {
  const sorted = items.toSorted((a, b) => compare(key(a), key(b)));
  return isTrue(reverse) ? sorted.reverse() : sorted;
}

function itemAt(items: Value[], at: number): Value {
  const item = items.at(at);
  return item === undefined ? new Missing("An item of an empty list") : item;
}

function select(keep: boolean, byAttribute: boolean): BuiltIn {
  return ([value, ...args], keywords) => {
    if (keywords.size > 0) fail("Selecting takes no named arguments");
    const attribute = byAttribute ? asString(args.shift()) : undefined;
    const test = args.length > 0 ? pick(TESTS, "test", asString(args.shift())) : undefined;
    return itemsOf(value).filter((item) => {
      const subject = attributeOf(item, attribute);
      return isTrue(test ? test([subject, ...args], NO_KEYWORDS) : subject) === keep;
    });
  };
}

const mapAttribute = takes("attribute=", (value, attribute = null) =>
  itemsOf(value).map((item) => attributeOf(item, attribute)),
);

const orDefault = takes("value? boolean?", (value, fallback = "", loose = false) =>
  value instanceof Missing || (isTrue(loose) && !isTrue(value)) ? fallback : value,
);

const length = takes("", (value) => (Array.isArray(value) ? value : itemsOf(value)).length);

function parseNumber(value: Value, shape: RegExp): number {
  if (typeof value !== "string") return asNumber(value);
  return shape.test(asString(value)) ? Number(value) : expected("a number", value);
}

/** The filters, by name. */
export const FILTERS: Record<string, BuiltIn> = {
  ...TEXT_FILTERS,
  default: orDefault,
  d: orDefault,
  length,
  count: length,
  bool: takes("", isTrue),
  int: takes("", (value) => integer(Math.trunc(parseNumber(value, /^-?\d+$/)))),
  float: takes("", (value) => float(parseNumber(value, /^-?\d+(?:\.\d+)?$/))),
  abs: takes("", (value) =>
    typeof value === "number" ? Math.abs(value) : float(Math.abs(asNumber(value))),
  ),
  round: takes("", (value) => {
    const number = asNumber(value);
    return typeof value === "number"
      ? value
      : float(Math.sign(number) * Math.round(Math.abs(number)));
  }),
  join: takes("separator?", (value, glue = "") => join(itemsOf(value), asString(glue), toText)),
  list: takes("", (value) => [...itemsOf(value)]),
  first: takes("", (value) => itemAt(itemsOf(value), 0)),
  last: takes("", (value) => itemAt(itemsOf(value), -1)),
  reverse: takes("", (value) => {
    if (typeof value === "string") return itemsOf(value).toReversed().join("");
    return Array.isArray(value) ? itemsOf(value).toReversed() : expected("a list", value);
  }),
  sort: takes("attribute= case_sensitive= reverse=", (value, attribute, exact, reverse) =>
    sort(itemsOf(value), keyOf(attribute, exact), reverse),
  ),
  unique: takes("attribute= case_sensitive=", (value, attribute, exact) => {
    const seen = new Set<string | number>();
    return itemsOf(value).filter((item) => {
      const key = keyOf(attribute, exact)(item);
      const plain = typeof key === "string" ? asString(key) : asNumber(key);
      return !seen.has(plain) && seen.add(plain);
    });
  }),
  min: takes("", (value) => itemAt(itemsOf(value).toSorted(compare), 0)),
  max: takes("", (value) => itemAt(itemsOf(value).toSorted(compare), -1)),
  sum: takes("", (value) => itemsOf(value).reduce(sum, 0)),
  items: takes("", (value) => [...asMap(value)]),
  dictsort: takes("case_sensitive= reverse=", (value, exact, reverse) =>
    sort([...asMap(value)], keyOf("0", exact), reverse),
  ),
  select: select(true, false),
  reject: select(false, false),
  selectattr: select(true, true),
  rejectattr: select(false, true),
  map: (args, keywords) => {
    if (keywords.size > 0) return mapAttribute(args, keywords);
    const [value, name, ...rest] = args;
    const filter = pick(FILTERS, "filter", asString(name));
    return nested(() => itemsOf(value).map((item) => filter([item, ...rest], NO_KEYWORDS)));
  },
};
