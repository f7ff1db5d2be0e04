import type { Readable, Writable } from "node:stream";
import type { Send } from "../protocol/messages.js";

/** Well above a pipe's size, so that a burst pauses nothing and a closed peer is still noticed. */
const MAX_UNSENT_BYTES = 8 * 1024 * 1024;

/** Pauses the streams that feed a slow reader, so that it cannot grow memory without bound. */
export class BackPressure {
  /** The sinks that are full, each with the sources that wait for it. */
  readonly #full = new Map<Writable, readonly Readable[]>();

  /** Writes to `sink`, and pauses `sources` while it is full. */
  sender(sink: Writable, sources: readonly Readable[]): Send {
    const release = (): void => {
      sink.off("drain", release).off("close", release);
      this.#full.delete(sink);
      const waiting = [...this.#full.values()].flat();
      for (const source of sources) if (!waiting.includes(source)) source.resume();
    };
    return (line) => {
      if (!sink.writable || sink.write(line)) return;
      if (sink.writableLength <= MAX_UNSENT_BYTES || this.#full.has(sink)) return;
      this.#full.set(sink, sources);
      for (const source of sources) source.pause();
      sink.on("drain", release).on("close", release);
    };
  }
}
