import type { IncomingMessage } from "node:http";
import { isJsonContentType } from "@modelcontextprotocol/server";
import { LIMITS } from "@personakit/core";
import { MessageBytes, release } from "../protocol/message-bytes.js";
import { CODES, parseBytes } from "../protocol/messages.js";
import type { Rejection } from "./admit.js";

/** A request's JSON, and its size as sent. */
export interface Body {
  readonly value: unknown;
  readonly bytes: number;
}

const TOO_LARGE: Rejection = [
  413,
  `The message is over the limit of ${LIMITS.mcpMessageBytes} bytes. Send less at a time.`,
];

/** Reads and parses the body of a POST. */
export async function readBody(request: IncomingMessage): Promise<Body | Rejection> {
  const { "content-type": type, "content-length": length } = request.headers;
  if (!isJsonContentType(type)) return [415, "The Content-Type must be application/json."];
  if (Number(length) > LIMITS.mcpMessageBytes) return TOO_LARGE;
  const collected = new MessageBytes();
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      if (collected.length + chunk.length > LIMITS.mcpMessageBytes) return TOO_LARGE;
      collected.add(chunk);
    }
    const bytes = collected.length;
    const parsed = parseBytes(collected.take());
    if ("value" in parsed) return { value: parsed.value, bytes };
    const { code, message } = parsed.invalid.error ?? {};
    return [code === CODES.parse ? 400 : 413, String(message), Number(code)];
  } finally {
    release(collected.take());
  }
}
