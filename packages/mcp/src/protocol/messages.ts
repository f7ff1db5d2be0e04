import type { JSONRPCMessage, ProtocolErrorCode, RequestId } from "@modelcontextprotocol/server";
import { NO_ROOM } from "./heap-room.js";
import { type Fields, isFields, parseJson, stringifyJson } from "./json.js";
import { isLongerThan, lineInPieces } from "./json-pieces.js";
import { LARGE_BYTES } from "./message-bytes.js";
import { textOf } from "./message-text.js";
import { peek } from "./peek.js";

export type { RequestId };

/** The SDK's codes, checked against its types, because importing its runtime slows start-up. */
export const CODES: {
  readonly closed: -32000;
  readonly timeout: -32001;
  readonly parse: ProtocolErrorCode.ParseError;
  readonly request: ProtocolErrorCode.InvalidRequest;
  readonly method: ProtocolErrorCode.MethodNotFound;
  readonly params: ProtocolErrorCode.InvalidParams;
  readonly internal: ProtocolErrorCode.InternalError;
  readonly version: ProtocolErrorCode.UnsupportedProtocolVersion;
} = {
  closed: -32000,
  timeout: -32001,
  parse: -32700,
  request: -32600,
  method: -32601,
  params: -32602,
  internal: -32603,
  version: -32022,
};

/** The notification with which the client ends the handshake. */
export const INITIALIZED = "notifications/initialized";
/** Withdraws a request, in either direction. */
export const CANCELLED = "notifications/cancelled";

/** A message that expects no answer. */
export interface Notification {
  readonly id?: undefined;
  readonly method: string;
  readonly params?: Fields;
}

/** A message that expects an answer. */
export interface Request {
  readonly id: RequestId;
  readonly method: string;
  readonly params?: Fields;
}

/** An answer. Its id is null when the request's could not be read. */
export interface Response {
  readonly id: RequestId | null;
  readonly method?: undefined;
  readonly result?: Fields;
  readonly error?: Fields;
}

/** A JSON-RPC message, without its constant `jsonrpc` field. */
export type Message = Notification | Request | Response;

/** Delivers one serialised message, which ends in a newline. */
export type Send = (line: string | Buffer) => void;

/** An error response. */
export function failure(id: RequestId | null, code: number, message: string): Response {
  return { id, error: { code, message } };
}

/** A message as one line. */
export function serialize(message: Message): string | Buffer {
  const whole = { jsonrpc: "2.0", ...message };
  return isLarge(message) ? lineInPieces(whole) : `${stringifyJson(whole)}\n`;
}

/** Whether a message is worth writing in pieces. */
export function isLarge(message: Message): boolean {
  return isLongerThan(LARGE_BYTES, message);
}

/** An SDK transport's message as a line. */
export function toLine(message: JSONRPCMessage): Buffer {
  try {
    return Buffer.from(`${JSON.stringify(message)}\n`);
  } catch (error) {
    // It nests too deep for the stack. As bytes it gets the answer that it would get on stdio.
    if (error instanceof RangeError) return lineInPieces(message);
    throw error;
  }
}

/** Converts a serialised line to a message for an SDK transport. */
export function parseLine(line: string | Buffer): JSONRPCMessage {
  return JSON.parse(line.toString());
}

/**
 * Reads one message and keeps only the fields that JSON-RPC defines, so that a peer with a laxer
 * parser cannot find another meaning in it. Anything else gives the response that refuses it.
 */
export function parseMessage(line: Buffer): Message | { readonly invalid: Response } {
  const parsed = parseBytes(line);
  return "invalid" in parsed ? parsed : readMessage(parsed.value);
}

/** Reads JSON, or gives the response that refuses it. */
export function parseBytes(
  bytes: Buffer,
): { readonly value: unknown } | { readonly invalid: Response } {
  // A large message's bytes are gone once they are text.
  const id = bytes.length < LARGE_BYTES ? undefined : peek(bytes).id;
  const text = textOf(bytes);
  if (text === undefined) {
    return { invalid: failure(id ?? peek(bytes).id ?? null, CODES.internal, NO_ROOM) };
  }
  try {
    return { value: parseJson(text) };
  } catch {
    return { invalid: failure(null, CODES.parse, "The message is not JSON, or nests too deep.") };
  }
}

/** `parseMessage`, for JSON that is already parsed. */
export function readMessage(value: unknown): Message | { readonly invalid: Response } {
  if (!isFields(value)) {
    const message = "Send one JSON-RPC object a line. MCP has no batches.";
    return { invalid: failure(null, CODES.request, message) };
  }
  const { method, result, error } = value;
  const params = value.params ?? undefined;
  const id = typeof value.id === "string" || typeof value.id === "number" ? value.id : null;
  if (value.jsonrpc === "2.0") {
    if (typeof method === "string" && (params === undefined || isFields(params))) {
      if (id !== null) return { id, method, params };
      if (value.id === undefined) return { method, params };
    } else if (method === undefined) {
      if (isFields(error)) return { id, error };
      if (isFields(result)) return { id, result };
    }
  }
  return { invalid: failure(id, CODES.request, "The message is not valid JSON-RPC 2.0.") };
}
