import type { IncomingMessage } from "node:http";
import { isJsonContentType } from "@modelcontextprotocol/server";
import { LIMITS } from "@personakit/core";
import { parseJson } from "../protocol/json.js";
import { CODES } from "../protocol/messages.js";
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
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > LIMITS.mcpMessageBytes) return TOO_LARGE;
    chunks.push(chunk);
  }
  try {
    return { value: parseJson(Buffer.concat(chunks).toString().trim()), bytes };
  } catch {
    return [400, "The message is not JSON, or nests too deep.", CODES.parse];
  }
}
