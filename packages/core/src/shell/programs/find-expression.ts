import { posix } from "node:path";
import type { EntryKind } from "../../file-system.js";
import { isKnown, maySplit, type Word } from "../words.js";
import { type Maybe, namePattern } from "./name-patterns.js";

/** A test, action or operator of find, with the words that belong to it. */
export interface Primary {
  readonly name: Word;
  readonly values: readonly Word[];
}

/** What an expression does with one entry. */
export interface Outcome {
  /** The primaries that may be evaluated. */
  readonly reached: Set<Primary>;
  /** `-prune` is certain to be. */
  pruned: boolean;
}

/** An entry, with its path as find prints it. */
export interface Entry {
  readonly path: Word;
  readonly kind: EntryKind;
}

type Node = (entry: Entry, outcome: Outcome, certain: boolean) => Maybe;

/** Longer expressions are not evaluated, which bounds both the nesting and the work for each file. */
const MAX_PRIMARIES = 300;
const KINDS: Readonly<Record<EntryKind, RegExp>> = {
  file: /f/,
  directory: /d/,
  link: /l/,
  other: /[bcpsD]/,
};
const ALWAYS_TRUE =
  /^-(?:true|f?print[0f]?|f?ls|m(?:ax|in)depth|xdev|mount|follow|noleaf|regextype|daystart)$/;
const ENDS_TERM = new Set([")", ",", "-o", "-or"]);

function leaf(primary: Primary): Node {
  const {
    name,
    values: [value = ""],
  } = primary;
  if (/^-i?(?:name|path|wholename)$/.test(name)) {
    const test = namePattern(value, name.startsWith("-i"));
    const byName = /^-i?name$/.test(name);
    return ({ path }) => {
      const text = byName ? posix.basename(path) : path;
      return isKnown(text) ? test(text) : undefined;
    };
  }
  if (name === "-type") return ({ kind }) => (isKnown(value) ? KINDS[kind].test(value) : undefined);
  const result =
    name === "-false" ? false : name === "-prune" || ALWAYS_TRUE.test(name) || undefined;
  return (_entry, outcome, certain) => {
    outcome.reached.add(primary);
    if (name === "-prune" && certain) outcome.pruned = true;
    return result;
  };
}

/** Evaluates nodes until one gives `decisive`: false for "and", true for "or". */
function chain(nodes: readonly Node[], decisive: boolean): Node {
  return (entry, outcome, certain) => {
    let known = true;
    for (const node of nodes) {
      const result = node(entry, outcome, certain && known);
      if (result === decisive) return decisive;
      if (result === undefined) known = false;
    }
    return known ? !decisive : undefined;
  };
}

/** Compiles an expression in three-valued logic. Undefined when its shape cannot be known. */
export function compileExpression(
  primaries: readonly Primary[],
): ((entry: Entry) => Outcome) | undefined {
  if (primaries.length > MAX_PRIMARIES) return undefined;
  const isOpaque = ({ name, values }: Primary): boolean =>
    !isKnown(name) || !/^(?:-|[!()]$)/.test(name) || values.some(maySplit);
  if (primaries.some(isOpaque)) return undefined;
  let at = 0;
  const take = (...names: string[]): boolean =>
    names.includes(primaries[at]?.name ?? "") && ++at > 0;

  const factor = (): Node => {
    if (take("!", "-not")) {
      const node = factor();
      return (...context) => {
        const result = node(...context);
        return result === undefined ? undefined : !result;
      };
    }
    if (!take("(")) return leaf(primaries[at++] ?? { name: "", values: [] });
    const node = alternatives();
    take(")");
    return node;
  };
  const term = (): Node => {
    const nodes: Node[] = [];
    while (at < primaries.length && !ENDS_TERM.has(primaries[at]?.name ?? "")) {
      if (!take("-a", "-and")) nodes.push(factor());
    }
    return chain(nodes, false);
  };
  const alternatives = (): Node => {
    const nodes = [term()];
    while (take("-o", "-or")) nodes.push(term());
    return chain(nodes, true);
  };

  const root = alternatives();
  if (at !== primaries.length) return undefined;
  return (entry) => {
    const outcome: Outcome = { reached: new Set(), pruned: false };
    root(entry, outcome, true);
    return outcome;
  };
}
