import { fail } from "../template-error.js";
import { spend } from "./budget.js";
import { takes } from "./built-in.js";
import { natural } from "./operators.js";
import { callable, Missing, Opaque, type Value } from "./values.js";

/** Gives the value of a name that the template has not set. */
export type Globals = (name: string) => Value | undefined;

function range(first: Value, second?: Value, step: Value = 1): number[] {
  const [start, stop] =
    second === undefined ? [0, natural(first)] : [natural(first), natural(second)];
  if (natural(step) === 0) fail("The step of a range is 0");
  const length = Math.max(0, Math.ceil((stop - start) / natural(step)));
  spend(length);
  return Array.from({ length }, (_, at) => start + at * natural(step));
}

const FUNCTIONS = new Map<string, Value>([
  ["range", callable(takes("stop? step?", range))],
  [
    "namespace",
    callable((args, keywords) => {
      if (args.length > 0) fail("namespace() takes only named arguments");
      const fields = new Map(keywords);
      return new Opaque((key) => fields.get(key), undefined, fields.set.bind(fields));
    }),
  ],
]);

/** Names that minijinja defines and we do not. They must not be treated as undefined. */
const RESERVED = new Set(["dict", "debug", "self", "super", "caller"]);

/** The variables of one template, loop iteration, `with` block or macro call. */
export class Scope {
  private variables: Map<string, Value> | undefined;

  /** `guard` is called before a name is looked up in an outer scope, and may throw. */
  constructor(
    private readonly outer: Scope | Globals,
    private readonly guard?: (name: string) => void,
  ) {}

  /** The names set in this very scope. */
  names(): Iterable<string> {
    return this.variables?.keys() ?? [];
  }

  has(name: string): boolean {
    return this.variables?.has(name) ?? false;
  }

  set(name: string, value: Value): void {
    if (this.variables) this.variables.set(name, value);
    else this.variables = new Map([[name, value]]);
  }

  get(name: string): Value {
    const own = this.variables?.get(name);
    if (own !== undefined) return own;
    this.guard?.(name);
    if (this.outer instanceof Scope) return this.outer.get(name);
    const given = this.outer(name);
    if (given !== undefined) return given;
    if (RESERVED.has(name)) fail(`"${name}" is not supported`);
    return FUNCTIONS.get(name) ?? new Missing(`"${name}"`);
  }
}
