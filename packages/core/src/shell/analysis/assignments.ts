import type { For, Select, Statement, SyntaxNode } from "unbash";
import { Trust, unknown } from "../words.js";
import type { Expander } from "./expander.js";
import { type Context, changed, type Line, type Outcome } from "./line.js";
import { setVariable } from "./set-variable.js";
import { isSpecial } from "./variables.js";

/** The variables that the shell has surely assigned by some point of the line, the latest first. */
export interface Assigned {
  readonly name: string;
  /** It may be gone by the time that a trap runs. */
  readonly isLocal: boolean;
  readonly count: number;
  readonly earlier: Assigned | undefined;
}

/** Keeps a lookup short. Further variables count as unknown. */
const MAX_ASSIGNED = 128;

/** An expansion that can fail, after which bash drops the rest of that line and runs the next. */
const MAY_ABORT = /\$\(\(|\$\[|\$\\|\$\{(?!\w+(?:\}|:?-|[#%]))/;

/** The entries of a list, the latest first. */
export function* entriesOf(assigned: Assigned | undefined): Generator<Assigned> {
  for (let entry = assigned; entry; entry = entry.earlier) yield entry;
}

/** Whether a variable holds a value that the line gave it, and not the environment's. */
export function isSurelyAssigned(name: string, { assigned }: Context): boolean {
  for (const entry of entriesOf(assigned)) if (entry.name === name) return true;
  return false;
}

/** A list with one more variable. */
export function withName(
  earlier: Assigned | undefined,
  name: string,
  isLocal: boolean,
): Assigned | undefined {
  const count = (earlier?.count ?? 0) + 1;
  return count > MAX_ASSIGNED ? earlier : { name, isLocal, count, earlier };
}

/** The variables that are assigned once this command has run. */
export function assignedAfter(
  node: SyntaxNode,
  line: Line,
  context: Context,
  inFunction: boolean,
): Assigned | undefined {
  let { assigned } = context;
  if (node.type !== "Command") return assigned;
  const program = node.name?.text;
  if (program !== undefined) {
    const declares =
      program === "export" ||
      program === "declare" ||
      (program === "local" && inFunction && !context.runner);
    if (!declares || context.posix || node.prefix.length > 0 || line.functions.has(program))
      return assigned;
  }
  const isLocal = inFunction || context.runner?.words[0] === "eval";
  for (const item of program === undefined ? node.prefix : node.suffix) {
    if (item.type !== "Assignment" || item.index || item.append || isSpecial(item.name))
      return context.assigned;
    assigned = withName(assigned, item.name, isLocal);
  }
  return assigned;
}

/** Sets a loop's variable, and returns the context of its body. */
export function enterLoop(node: For | Select, expander: Expander): Context {
  const { line, context } = expander;
  const name = node.name.value;
  const values = node.wordlist?.flatMap((word) => expander.words(word)) ?? [unknown(Trust.wild)];
  setVariable(line, name, values, `for ${node.name.text}`, context);
  line.state.variables.dropItems(name);
  // `select` empties it when the answer is not in the list.
  if (node.type === "Select") line.state.variables.unlist(name);
  if (isSpecial(name)) return context;
  return changed(context, { assigned: withName(context.assigned, name, true) });
}

/** The shorter of two lists, of which one continues the other. */
export function fewer(a: Assigned | undefined, b: Assigned | undefined): Assigned | undefined {
  return (a?.count ?? 0) < (b?.count ?? 0) ? a : b;
}

/** Follows the assignments of a chain of `&&` and `||`, in which a command may be skipped. */
export class ChainAssignments {
  #context: Context;
  /** What the commands that run whatever happens have assigned. */
  #lasting: Assigned | undefined;
  #maySkip = false;
  #hasOr = false;

  constructor(
    readonly line: Line,
    start: Context,
    readonly inFunction: boolean,
  ) {
    this.#context = start;
    this.#lasting = start.assigned;
  }

  /** The context of the next command. */
  before(onFailure: boolean): Context {
    this.#hasOr ||= onFailure;
    if (onFailure) this.#assign(this.#lasting);
    return this.#context;
  }

  /** Notes that command, and returns what is assigned if the chain ends with it. */
  after(command: SyntaxNode, { failed }: Outcome): Assigned | undefined {
    if (this.#hasOr || !this.line.state.variables.followsValues) return this.#lasting;
    const { assigned: before, script } = this.#context;
    const assigned = assignedAfter(command, this.line, this.#context, this.inFunction);
    if (!this.#maySkip) this.#lasting = assigned;
    // An assignment fails only if a substitution in it does.
    this.#maySkip ||=
      failed.length > 0 &&
      (assigned === before || /[(`]|\$\{[\s|]/.test(script.slice(command.pos, command.end)));
    this.#assign(assigned);
    return this.#lasting;
  }

  #assign(assigned: Assigned | undefined): void {
    if (assigned !== this.#context.assigned) this.#context = changed(this.#context, { assigned });
  }
}

/**
 * Follows the assignments of a script from one statement to the next. An error can end one of its
 * lines early, so a later line counts only on those that nothing before them could have cut off.
 */
export class ScriptAssignments {
  #lasting: Assigned | undefined;
  #isSafe = true;

  constructor(readonly start: Context) {
    this.#lasting = start.assigned;
  }

  /** What is assigned when `next` starts, given what was before and after `statement`. */
  step(
    { command, pos, end }: Statement,
    next: Statement,
    before: Assigned | undefined,
    after: Assigned | undefined,
  ): Assigned | undefined {
    const { script } = this.start;
    this.#isSafe &&= !MAY_ABORT.test(script.slice(pos, end));
    if (this.#isSafe) this.#lasting = after;
    this.#isSafe &&=
      command.type === "Command" &&
      (after !== before || /^(?:cd|set|mkdir|rm|echo)$/.test(command.name?.text ?? ""));
    let at = next.pos - 1;
    while (script[at] === " " || script[at] === "\t") at--;
    if (script[at] !== "\n") return after;
    // A backslash either joins the lines or ends a comment.
    this.#isSafe ||= script[at - 1] !== "\\";
    return this.#lasting;
  }
}
