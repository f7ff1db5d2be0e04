import type { CallTally } from "@personakit/core";

/**
 * A tally in which one tool use counts once, however often it is judged: the caller's hooks and
 * `canUseTool` each hand back an input, in no fixed order.
 */
export class ToolUseTally implements CallTally {
  readonly #all: CallTally;
  /** By tool use, the keys that it is counted under. */
  readonly #held = new Map<unknown, Set<string>>();
  #use: unknown;

  constructor(all: CallTally) {
    this.#all = all;
  }

  /** Names the tool use that is judged next. One with no id is like no other. */
  turnTo(id: string | undefined): void {
    this.#use = id ?? Symbol();
  }

  /** Whether a tool use has been counted. */
  has(id: string | undefined): boolean {
    return this.#held.has(id);
  }

  /** Takes back a tool use that will not run. */
  release(id: string | undefined): void {
    for (const key of this.#held.get(id) ?? []) this.#all.giveBack(key);
    this.#held.delete(id);
  }

  count(key: string): number {
    return this.#all.count(key) - (this.#held.get(this.#use)?.has(key) ? 1 : 0);
  }

  take(key: string, limit: number): boolean {
    const keys = this.#held.get(this.#use) ?? new Set();
    if (!keys.has(key) && !this.#all.take(key, limit)) return false;
    this.#held.set(this.#use, keys.add(key));
    return true;
  }

  /** Another judgement may still rest on the count, so only `release` takes it back. */
  giveBack(): void {}
}
