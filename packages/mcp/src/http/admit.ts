import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { VIA } from "./via.js";

/** The one path that is served. */
export const ENDPOINT = "/mcp";

/** An HTTP status, why, and the JSON-RPC code if it has its own. */
export type Rejection = readonly [status: number, reason: string, code?: number];

/** Whether a host name or address can only be this machine. */
export function isLoopback(host: string): boolean {
  return /^(?:localhost|127(?:\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** Digests are compared, so that timing does not reveal the token's length. */
const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Judges a request by its headers, before any of its body is read. */
export function findRejection(
  { headers, url = "" }: IncomingMessage,
  { host, token }: { readonly host: string; readonly token?: string | undefined },
): Rejection | undefined {
  const { host: asked = "", origin, authorization = "" } = headers;
  // Stops DNS rebinding, where a web page points its name at 127.0.0.1. Elsewhere the token does.
  if (isLoopback(host) && !isLoopback(asked.replace(/:\d+$/, ""))) {
    return [403, "The Host header must be localhost or a loopback address."];
  }
  if (origin !== undefined && origin.replace(/^https?:\/\//, "") !== asked) {
    return [403, "Requests from another origin are refused."];
  }
  if (headers.via === VIA) return [508, "The gateway cannot be its own server."];
  const given = /^Bearer +(.*)$/i.exec(authorization)?.[1] ?? "";
  if (token && !timingSafeEqual(digest(given), digest(token))) {
    return [401, 'Send the token as "Authorization: Bearer TOKEN".'];
  }
  return url.split("?")[0] === ENDPOINT ? undefined : [404, `The endpoint is ${ENDPOINT}.`];
}
