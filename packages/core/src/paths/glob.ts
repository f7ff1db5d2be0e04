import { Minimatch } from "minimatch";
import { compileWildcard } from "../persona/matching/wildcard.js";

/** Only `*`, `**`, `?` and `[…]` are special, and dot files are ordinary. */
const OPTIONS = { dot: true, nonegate: true, nocomment: true, noext: true, nobrace: true };
const SPECIAL = /[*?[\\]/;
const ANY_NAME = /^(?:\*+(?:\?\**)?|\?\*+)$/;

/** A segment's one name, or else the test of its names. */
type Names = string | { test(name: string): boolean };

function namesOf(segment: string): Names {
  if (segment === "**" || !SPECIAL.test(segment)) return segment;
  if (!hasOnlyStars(segment)) return new Minimatch(segment, OPTIONS).set[0]?.[0] as Names;
  const matches = compileWildcard(segment);
  return { test: (name) => matches(name) && name !== "." && name !== ".." };
}

/** Most segments have no wildcard but `*`, and compile far sooner without minimatch. */
export function hasOnlyStars(segment: string): boolean {
  return !/[?[\\]/.test(segment);
}

/** A glob without braces, split at its slashes. `**` is any number of names, and at the end at least one. */
export class Glob {
  /** The segments, with `*` after a last `**`, so that every `**` may stand for no name. */
  readonly #steps: readonly string[];
  /** Compiled on first use: most rules never meet a path that could match them. */
  #names: Names[] | undefined;

  constructor(readonly segments: readonly string[]) {
    this.#steps = segments.at(-1) === "**" ? [...segments, "*"] : segments;
  }

  /** Strings that occur in every path that this glob matches, and in every glob that it covers. */
  get fixedParts(): string[] {
    // `**` may match no folder at all, and then takes its slash with it.
    return this.segments.join("/").split(/\*\*\/|[*?]|\\?\[.*\]|\\./);
  }

  /** Whether this glob matches a path, given as its names. */
  matches(path: readonly string[]): boolean {
    return this.#walk(path, this.#takesName).includes(this.#steps.length);
  }

  /** Whether a match could start at one of the path's later names. */
  mayStartLater(path: readonly string[]): boolean {
    for (let at = 1; at < path.length; at++)
      if (this.#takesName(0, path[at] as string)) return true;
    return false;
  }

  /** The globs, relative to a folder, of what this one matches beneath it. */
  remainders(folder: readonly string[]): string[][] {
    return this.#walk(folder, this.#takesName)
      .map((at) => this.segments.slice(at))
      .filter((rest) => rest.length > 0);
  }

  /** Whether this glob matches every entry of a folder, or with `deep` everything beneath it. */
  matchesAllIn(folder: readonly string[], deep: boolean): boolean {
    return this.#walk(folder, this.#takesName).some((at) => {
      const rest = this.#steps.slice(at);
      const [name = "", ...more] = rest.filter((step) => step !== "**");
      return ANY_NAME.test(name) && more.length === 0 && (!deep || rest.length > 1);
    });
  }

  /** True only when this glob matches every path that the other does. It may miss a proof. */
  covers(inner: Glob): boolean {
    const takes = (at: number, segment: string, index: number): boolean => {
      const own = this.#steps[at] as string;
      if (segment === "**") return false;
      if (own === segment || own === "*") return true;
      if (hasOnlyStars(own))
        return compileWildcard(own)(segment.replace(/[[\\].*[\]\\]|\\.|[?[]/gs, "*"));
      const name = inner.#namesAt(index);
      return typeof name === "string" && this.#takesName(at, name);
    };
    return this.#walk(inner.#steps, takes).includes(this.#steps.length);
  }

  /** False only when no path matches both globs. Two wildcard segments are taken to share a name. */
  mayOverlap(other: Glob): boolean {
    const takes = (at: number, _: string, index: number): boolean => {
      const [own, name] = [this.#namesAt(at), other.#namesAt(index)];
      if (typeof name === "string") return this.#takesName(at, name);
      return typeof own !== "string" || name.test(own);
    };
    return this.#walk(other.#steps, takes, true).includes(this.#steps.length);
  }

  /**
   * The positions, in order, that this glob can be at after the input. `takes` says whether the
   * step at a position accepts an item. With `skips`, a `**` of the input passes any steps.
   */
  #walk(
    input: readonly string[],
    takes: (this: Glob, at: number, item: string, index: number) => boolean,
    skips = false,
  ): number[] {
    const steps = this.#steps;
    // A queue, to save an array for each item. The current positions are those from `head` on.
    const queue = [0];
    let head = 0;
    for (let index = 0; index < input.length && head < queue.length; index++) {
      const item = input[index] as string;
      const end = queue.length;
      if (skips && item === "**") {
        for (let at = queue[head] as number; at <= steps.length; at++) queue.push(at);
        head = end;
      }
      for (let at = -1; head < end; head++) {
        const start = queue[head] as number;
        if (start <= at || start === steps.length) continue;
        // The last step is never `**`. A position may be added twice, and is then passed over.
        for (at = start; steps[at] === "**"; at++) queue.push(at);
        if (takes.call(this, at, item, index)) queue.push(at + 1);
      }
    }
    return queue.slice(head);
  }

  #takesName(at: number, name: string): boolean {
    // The key of the project's root is the empty name. Of the wildcards, only a last `**` takes it.
    if (at === this.segments.length) return true;
    const names = this.#namesAt(at);
    return typeof names === "string" ? names === name : name !== "" && names.test(name);
  }

  #namesAt(at: number): Names {
    this.#names ??= this.#steps.map(namesOf);
    return this.#names[at] as Names;
  }
}
