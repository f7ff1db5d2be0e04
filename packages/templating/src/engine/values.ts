import { fail } from "../template-error.js";
import { append, nested, spend, spendText } from "./budget.js";

/** A number with a point. A bare `number` is an integer: `1` and `1.0` print differently. */
export class Float {
  constructor(readonly value: number) {}
}

/** What a name without a value gives. It can be tested, but not printed. */
export class Missing {
  constructor(readonly name: string) {}
}

/** The value of `x if false`. It is undefined, but printing it gives empty text and no error. */
export const NOTHING = new Missing('The result of "if" without "else"');

/** A function, a macro, `loop` or a namespace. It has no text, order or equality. */
export class Opaque {
  constructor(
    readonly get: (key: string) => Value | undefined,
    readonly call?: (args: Value[], keywords: Keywords) => Value,
    readonly set?: (key: string, value: Value) => void,
  ) {}
}

/** All that a template can hold. No JavaScript object or function is among them. */
export type Value = Scalar | Missing | Opaque | Value[] | Map<string, Value>;
type Scalar = string | number | boolean | null | Float;
export type Keywords = ReadonlyMap<string, Value>;

export const callable = (call: Opaque["call"]): Opaque => new Opaque(() => undefined, call);

/** Lists that minijinja streams: it knows no length for them, and cannot print them. */
export const streamed = new WeakSet<Value[]>();
export const USE_LIST = 'Add "| list" after "split", or after text that is looped over';

/** Lists whose texts have several spellings, each with a function that gives the usual one. */
export const spellings = new WeakMap<Value[], (text: string) => string>();

/** Copies the host's data, so that a template can neither change it nor reach its prototypes. */
export function fromData(data: unknown, name: string): Value {
  spend(1);
  if (typeof data === "string" || typeof data === "boolean" || data === null) return data;
  if (typeof data === "number") return Number.isInteger(data) ? integer(data) : float(data);
  if (typeof data !== "object") return new Missing(name);
  return nested(() =>
    Array.isArray(data)
      ? data.map((item) => fromData(item, name))
      : mapOf(Object.entries(data).map(([key, item]) => [key, fromData(item, key)])),
  );
}

/** Orders texts by code point, where `<` goes by UTF-16 unit. */
export function compareText(left: string, right: string): number {
  spendText(Math.min(left.length, right.length));
  let at = 0;
  while (at < left.length && left[at] === right[at]) at++;
  return (left.codePointAt(at) ?? -1) - (right.codePointAt(at) ?? -1);
}

/** minijinja keeps a map in the order of its keys. */
export function mapOf(entries: [string, Value][]): Map<string, Value> {
  return new Map(entries.sort(([a], [b]) => compareText(a, b)));
}

export function integer(value: number): number {
  return Number.isSafeInteger(value) ? value + 0 : fail("A number is out of range");
}

export function float(value: number): Float {
  // Outside this range, minijinja may print an exponent.
  const plain = Object.is(value, 0) || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e15);
  return plain ? new Float(value) : fail("A number is out of range");
}

/** Refuses a value of the wrong kind. */
export function expected(kind: string, value: Value | undefined): never {
  if (value instanceof Missing) {
    fail(`${value.name} is not defined. Supply it, or add "| default(…)"`);
  }
  return fail(`Expected ${kind}`);
}

export const isNumber = (value: Value | undefined): value is number | Float =>
  typeof value === "number" || value instanceof Float;

export function asNumber(value: Value | undefined): number {
  return value instanceof Float ? value.value : asInteger(value, "a number");
}

export function asInteger(value: Value | undefined, kind = "a whole number"): number {
  return typeof value === "number" ? value : expected(kind, value);
}

export function asString(value: Value | undefined): string {
  if (typeof value !== "string") return expected("text", value);
  spendText(value.length);
  return value;
}

export function asMap(value: Value | undefined): Map<string, Value> {
  if (!(value instanceof Map)) return expected("a map", value);
  spend(value.size);
  return value;
}

/** What a loop over the value visits. */
export function itemsOf(value: Value | undefined): Value[] {
  if (value instanceof Missing) return [];
  if (value instanceof Map) return [...asMap(value).keys()];
  if (typeof value !== "string" && !Array.isArray(value)) return expected("a list", value);
  spend(value.length);
  return typeof value === "string" ? [...value] : value;
}

export function isTrue(value: Value | undefined): boolean {
  if (typeof value !== "object" || value === null) return Boolean(value);
  if (Array.isArray(value)) return value.length > 0 || (streamed.has(value) && fail(USE_LIST));
  if (value instanceof Map) return value.size > 0;
  if (value instanceof Opaque) return expected("data, not a function, loop or namespace", value);
  return value instanceof Float && value.value !== 0;
}

/** The value as `{{ }}` prints it. */
export function toText(value: Value | undefined): string {
  if (typeof value === "string") return value;
  return value === NOTHING ? "" : toLiteral(value);
}

/** Characters that minijinja may escape or not, depending on the Rust version that built it. */
const UNSURE = /[^\n\r\t -~\xa1-\xac\xae-\u02ff\u4e00-\u9fa5\u{1f600}-\u{1f64f}]/u;

function toLiteral(value: Value | undefined): string {
  spend(1);
  if (value === null) return "none";
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  if (value instanceof Float) return `${value.value}${Number.isInteger(value.value) ? ".0" : ""}`;
  if (typeof value === "string") {
    if (!UNSURE.test(asString(value))) return JSON.stringify(value);
    fail('This list or map cannot be printed whole. Use "join" or a loop');
  }
  if (Array.isArray(value)) {
    return streamed.has(value) ? fail(USE_LIST) : `[${join(value, ", ", toLiteral)}]`;
  }
  if (!(value instanceof Map)) return expected("something printable", value);
  return `{${join([...value], ", ", ([key, item]) => `${toLiteral(key)}: ${toLiteral(item)}`)}}`;
}

/** Joins within the budget. */
export function join<Item>(items: Item[], glue: string, show: (item: Item) => string): string {
  return nested(() =>
    items.reduce((text, item, at) => append(text, (at > 0 ? glue : "") + show(item)), ""),
  );
}
