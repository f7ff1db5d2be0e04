import { fail } from "../template-error.js";
import { spend } from "./budget.js";
import type { Keywords, Value } from "./values.js";

/** A filter or a test. */
export type BuiltIn = (args: Value[], keywords: Keywords) => Value;

export const NO_KEYWORDS: Keywords = new Map();

/**
 * Declares a built-in by the parameters that follow its subject. `name=` is taken only by
 * keyword, and `name?` may be left out. Any other argument is an error, so none is ignored.
 */
export function takes(
  signature: string,
  work: (subject: Value, ...args: (Value | undefined)[]) => Value,
): BuiltIn {
  const parameters = signature.split(" ").filter(Boolean);
  const named = parameters.filter((name) => name.endsWith("=")).map((name) => name.slice(0, -1));
  const positions = parameters.length - named.length;
  const required = parameters.filter((name) => /\w$/.test(name)).length;
  return ([subject = null, ...given], keywords) => {
    spend(1);
    const args: (Value | undefined)[] = given;
    if (args.length < required || args.length > positions) {
      fail(`Expected the arguments (${parameters.join(", ")})`);
    }
    for (const [name, value] of keywords) {
      if (!named.includes(name)) fail(`The argument ${name}= is not supported`);
      args[positions + named.indexOf(name)] = value;
    }
    return work(subject, ...args);
  };
}

/** Looks up a name from a template. Only own keys count, so `constructor` finds nothing. */
export function pick<Entry>(table: Record<string, Entry>, kind: string, name: string): Entry {
  const entry = Object.hasOwn(table, name) ? table[name] : undefined;
  return entry ?? fail(`The ${kind} "${name}" is not supported`);
}
