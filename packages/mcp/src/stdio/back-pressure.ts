import type { Readable, Writable } from "node:stream";
import { LIMITS } from "@personakit/core";
import type { Send } from "../protocol/messages.js";

/** Well above a pipe's size, so that a burst pauses nothing and a closed peer is still noticed. */
const PAUSE_AT_BYTES = 8 * 1024 * 1024;
/** Only a source that cannot be paused, such as an HTTP stream, gets this far. */
const GIVE_UP_AT_BYTES = 2 * LIMITS.mcpMessageBytes;

/** Writes to `sink` and pauses `sources` while it is full, so a slow reader cannot grow memory. */
export function pacedSender(sink: Writable, sources: readonly Readable[]): Send {
  let isFull = false;
  const release = (): void => {
    isFull = false;
    sink.off("drain", release).off("close", release);
    for (const source of sources) source.resume();
  };
  return (line) => {
    if (!sink.writable || sink.write(line) || sink.writableLength <= PAUSE_AT_BYTES) return;
    if (sink.writableLength > GIVE_UP_AT_BYTES)
      sink.destroy(new Error("The client is not reading."));
    for (const source of sources) source.pause();
    if (!isFull) sink.on("drain", release).on("close", release);
    isFull = true;
  };
}
