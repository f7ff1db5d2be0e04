import { type CallTally, createTally } from "@personakit/core";

/** Counts a session's calls towards `max_calls`. It outlasts a change of persona. */
export class SessionTally implements CallTally {
  #counts = createTally();
  #isCounting = true;

  /** For a client that has no session, whose counts must outlast this one. */
  share(counts: CallTally): void {
    this.#counts = counts;
  }

  /** Judges as if no call had been made, and counts none. */
  uncounted<T>(judge: () => T): T {
    this.#isCounting = false;
    try {
      return judge();
    } finally {
      this.#isCounting = true;
    }
  }

  count(key: string): number {
    return this.#isCounting ? this.#counts.count(key) : 0;
  }

  take(key: string, limit: number): boolean {
    return !this.#isCounting || this.#counts.take(key, limit);
  }

  giveBack(key: string): void {
    if (this.#isCounting) this.#counts.giveBack(key);
  }
}
