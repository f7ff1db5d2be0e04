import { fail } from "../template-error.js";
import { append, nested, spend, spendText } from "./budget.js";
import {
  asInteger,
  asNumber,
  asString,
  compareText,
  expected,
  float,
  integer,
  isNumber,
  itemsOf,
  Missing,
  Opaque,
  spellings,
  streamed,
  toText,
  USE_LIST,
  type Value,
} from "./values.js";

type Operator = (left: Value, right: Value) => Value;

function equals(left: Value | undefined, right: Value | undefined): boolean {
  spend(1);
  if (typeof left === "string" && typeof right === "string") return asString(left) === right;
  if (left instanceof Opaque || right instanceof Opaque) fail("Only data can be compared");
  if (isNumber(left) || isNumber(right)) {
    const [a, b] = [left, right].map((side) => (typeof side === "boolean" ? Number(side) : side));
    return isNumber(a) && isNumber(b) && asNumber(a) === asNumber(b);
  }
  if (Array.isArray(left) && Array.isArray(right)) {
    const same = (item: Value, at: number) => equals(item, right[at]);
    return left.length === right.length && nested(() => left.every(same));
  }
  if (left instanceof Map && right instanceof Map) {
    const same = (key: Value) => equals(left.get(asString(key)), right.get(asString(key)));
    return left.size === right.size && nested(() => itemsOf(left).every(same));
  }
  return left === right || (left instanceof Missing && right instanceof Missing);
}

/** Orders two numbers, or two texts by code point. */
export function compare(left: Value, right: Value): number {
  spend(1);
  if (typeof left !== "string") return asNumber(left) - asNumber(right);
  return compareText(left, asString(right));
}

/** `item in whole`. */
export function contains(item: Value, whole: Value): boolean {
  if (typeof whole === "string") return asString(whole).includes(asString(toText(item)));
  if (whole instanceof Map) return typeof item === "string" && whole.has(asString(item));
  const items = itemsOf(whole);
  if (items.some((each) => equals(each, item))) return true;
  const usual = spellings.get(items);
  if (!usual || typeof item !== "string") return false;
  const wanted = usual(item);
  return items.some((each) => typeof each === "string" && usual(each) === wanted);
}

/** `target.key` and `target[key]`. */
export function lookUp(target: Value, key: Value): Value {
  if (target instanceof Missing) {
    fail(
      `${target.name} is not defined, so it has no fields. Supply it, or test it first with "if"`,
    );
  }
  let found: Value | undefined;
  if (target instanceof Map || target instanceof Opaque) found = target.get(asString(key));
  else if (typeof key !== "string") {
    const items = Array.isArray(target) ? target : itemsOf(target);
    if (streamed.has(items) && asInteger(key) < 0) fail(USE_LIST);
    found = items.at(asInteger(key));
  }
  return found === undefined ? new Missing(`"${toText(key)}"`) : found;
}

/** `target[start:stop:step]`. */
export function slice(target: Value, [start = null, stop = null, step = null]: Value[]): Value {
  if (typeof target !== "string" && !Array.isArray(target)) return expected("a list", target);
  let items = itemsOf(target);
  if (streamed.has(items)) fail(USE_LIST);
  const stride = step === null ? 1 : asInteger(step);
  if (stride < 0 && items.length === 0) fail('[::-1] needs at least one item. Use "| reverse"');
  if (stride === -1 && start === null && stop === null) items = items.toReversed();
  else if (stride < 1) fail("The only backward slice supported is [::-1]");
  else {
    const from = start === null ? 0 : asInteger(start);
    const to = stop === null ? items.length : asInteger(stop);
    // minijinja wraps these around where Python clamps them.
    if (Math.min(from, to) < -items.length && items.length > 0) {
      fail("A negative slice bound reaches before the start");
    }
    items = items.slice(from, to).filter((_, at) => at % stride === 0);
  }
  return typeof target === "string" ? items.join("") : items;
}

function arithmetic(work: (left: number, right: number) => number): Operator {
  return (left, right) => {
    const result = work(asNumber(left), asNumber(right));
    return typeof left === "number" && typeof right === "number" ? integer(result) : float(result);
  };
}

export const sum = arithmetic((a, b) => a + b);
const product = arithmetic((a, b) => a * b);
const concatenate: Operator = (left, right) => append(toText(left), toText(right));

function add(left: Value, right: Value): Value {
  if (typeof left === "string" && typeof right === "string") return append(left, right);
  if (!Array.isArray(left) || !Array.isArray(right)) return sum(left, right);
  if (streamed.has(left) || streamed.has(right)) fail(USE_LIST);
  return [...itemsOf(left), ...itemsOf(right)];
}

function multiply(left: Value, right: Value): Value {
  const [text, times] = typeof right === "string" ? [right, left] : [left, right];
  if (typeof text !== "string") return product(left, right);
  spendText(text.length * natural(times));
  return text.repeat(natural(times));
}

export function natural(value: Value | undefined): number {
  return asInteger(value) < 0 ? fail("Expected a number that is not negative") : asInteger(value);
}

/** Never negative, as in Rust's `rem_euclid`. */
function remainder(left: Value, right: Value): number {
  const rest = asInteger(left) % asInteger(right);
  return integer(rest < 0 ? rest + Math.abs(asInteger(right)) : rest);
}

export const OPERATORS = {
  "+": add,
  "-": arithmetic((a, b) => a - b),
  "*": multiply,
  "/": (a, b) => float(asNumber(a) / asNumber(b)),
  "//": (a, b) => integer(integer(asInteger(a) - remainder(a, b)) / asInteger(b)),
  "%": remainder,
  "**": (a, b) => {
    if (natural(b) > 64) fail("A number is out of range");
    return integer(Number(BigInt(asInteger(a)) ** BigInt(natural(b))));
  },
  "~": concatenate,
  "==": equals,
  "!=": (a, b) => !equals(a, b),
  "<": (a, b) => compare(a, b) < 0,
  "<=": (a, b) => compare(a, b) <= 0,
  ">": (a, b) => compare(a, b) > 0,
  ">=": (a, b) => compare(a, b) >= 0,
  in: contains,
} satisfies Record<string, Operator>;
