const FIRST_DELAY_MS = 1000;
const MAX_DELAY_MS = 30_000;

/** Spaces the starts of a server that keeps failing: at once, then after 1, 2, 4… seconds. */
export class BackOff {
  #failures = 0;
  #startedAt = 0;
  #dueAt = 0;

  /** How long until the next start is due. */
  get remainingMs(): number {
    return Math.max(0, this.#dueAt - performance.now());
  }

  started(): void {
    this.#startedAt = performance.now();
  }

  failed(): void {
    const now = performance.now();
    if (now - this.#startedAt > MAX_DELAY_MS) this.#failures = 0;
    const delay = this.#failures === 0 ? 0 : FIRST_DELAY_MS * 2 ** (this.#failures - 1);
    this.#dueAt = now + Math.min(delay, MAX_DELAY_MS);
    this.#failures++;
  }
}
