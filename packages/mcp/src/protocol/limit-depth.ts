import { shapeOf } from "./json-shape.js";
import { CODES, failure, type Send, serialize } from "./messages.js";
import { peek } from "./peek.js";

/** Safely below the depth at which `JSON.stringify` runs out of stack. */
const MAX_DEPTH = 2000;

/** Puts an error in the place of a result that nests too deep for a client to handle. */
export function limitDepth(send: Send, warn: (code: string, message: string) => void): Send {
  return (line) => {
    // Only bytes can have come from a server unread.
    if (typeof line === "string" || line.length <= 2 * MAX_DEPTH) return send(line);
    const { id, isResult } = peek(line);
    if (!isResult || id === undefined || shapeOf(line).depth <= MAX_DEPTH) return send(line);
    const reason = `A server's result nests more than ${MAX_DEPTH} levels deep, so it was not passed on. Ask for less at a time.`;
    warn("message-too-deep", reason);
    send(serialize(failure(id, CODES.internal, reason)));
  };
}
