import { PassThrough } from "node:stream";
import type { RunEvent, Turn } from "@personakit/core";

/** What the work of one turn is given. */
export interface TurnContext {
  /** Aborts when the turn is stopped, or its caller leaves the loop. */
  readonly signal: AbortSignal;
  emit(event: RunEvent): void;
}

/**
 * Yields what `work` emits, and then `done` with its `outcome`. It ends only once the work has. An
 * error of work that was stopped is dropped.
 */
export async function* streamTurn(
  turn: Turn,
  work: (context: TurnContext) => Promise<void>,
  outcome: () => { readonly reply: string; readonly history: unknown },
): AsyncGenerator<RunEvent> {
  const stop = new AbortController();
  const { signal } = stop;
  const abort = (): void => stop.abort();
  turn.signal?.addEventListener("abort", abort);
  if (turn.signal?.aborted) abort();

  const events = new PassThrough({ objectMode: true });
  const emit = (event: RunEvent): void => void (events.writable && events.write(event));
  const working = work({ signal, emit }).catch((error) => {
    if (!signal.aborted) throw error;
  });
  const over = working.catch(() => {}).then(() => events.end());
  try {
    yield* events;
    await working;
    const { reply, history } = outcome();
    const status = signal.aborted ? "stopped" : "completed";
    yield { type: "done", status, reply, ...(turn.keepHistory && { history }) };
  } finally {
    // The caller may have left the loop early.
    abort();
    turn.signal?.removeEventListener("abort", abort);
    await over;
  }
}

/** Collects the model's messages as they come. The last one is the reply. */
export class Reply {
  text = "";
  readonly #emit: TurnContext["emit"];
  #gap = "";

  constructor(emit: TurnContext["emit"]) {
    this.#emit = emit;
  }

  /** Begins another message of the model's. */
  next(): void {
    if (this.text) [this.#gap, this.text] = ["\n\n", ""];
  }

  /** Adds to the current message. */
  add(text: string): void {
    if (!text) return;
    this.#emit({ type: "text", text: this.#gap + text });
    [this.#gap, this.text] = ["", this.text + text];
  }
}
