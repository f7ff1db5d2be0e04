import type { Word } from "../words.js";

/** Enough for a loop over the files of a folder. Past it, further values count as unknown. */
const MAX_COMBINATIONS = 256;

/** Steps through every combination of the values that a command's variables may hold. */
export class Alternatives {
  readonly #picks = new Map<unknown, { values: readonly Word[]; at: number }>();
  #combinations = 1;

  /** The most values that any one variable has. */
  get most(): number {
    return Math.max(0, ...[...this.#picks.values()].map(({ values }) => values.length));
  }

  /** What `key` stands for in this combination, or at `choice`. Undefined if there are too many. */
  pick(key: unknown, values: readonly Word[], choice?: number): Word | undefined {
    let pick = this.#picks.get(key);
    if (!pick) {
      if (this.#combinations * values.length > MAX_COMBINATIONS) return undefined;
      this.#combinations *= values.length;
      pick = { values: [...values], at: 0 };
      this.#picks.set(key, pick);
    }
    return pick.values[(choice ?? pick.at) % pick.values.length];
  }

  /** Moves to the next combination, and says whether there is one. */
  advance(): boolean {
    // One that is met later goes round first, as it may be met only under the present picks.
    for (const pick of [...this.#picks.values()].reverse()) {
      if (++pick.at < pick.values.length) return true;
      pick.at = 0;
    }
    return false;
  }
}
