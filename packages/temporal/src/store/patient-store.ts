import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "./store.js";

const PATIENCE_MS = 15 * 60_000;
const PAUSE_MS = 1000;
/** A step that was stopped has work to store too, but someone waits for it. */
const TRIES_WHEN_STOPPED = 5;

/** The same store, but a call that fails is made again. That costs less than repeating a step. */
export function patientStore(
  store: Store,
  signal: AbortSignal,
  onTrouble: (error: Error) => void,
): Store {
  async function patiently<Result>(call: () => Promise<Result>): Promise<Result> {
    const giveUpAt = Date.now() + PATIENCE_MS;
    for (let tries = 1; ; tries++) {
      try {
        return await call();
      } catch (error) {
        if (Date.now() > giveUpAt || (signal.aborted && tries >= TRIES_WHEN_STOPPED)) throw error;
        if (tries === 1) onTrouble(error as Error);
        await sleep(PAUSE_MS);
      }
    }
  }
  return {
    ...store,
    put: (key, value) => patiently(() => store.put(key, value)),
    get: (key) => patiently(() => store.get(key)),
    has: (key) => patiently(() => store.has(key)),
  };
}

/** The warning for a store that does not work just now. */
export function storeTrouble({ message, code }: NodeJS.ErrnoException) {
  const text = `The store fails, and is being tried again: ${message || code}`;
  return {
    type: "warning",
    diagnostic: { severity: "warning", code: "no-store", message: text },
  } as const;
}
