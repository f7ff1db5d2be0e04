import type { FetchLike } from "@modelcontextprotocol/client";
import { isLoopback } from "@personakit/core/internal";
import type { ServerUrl } from "../gateway/types.js";
import { LoginError } from "./login-error.js";

/** How long one request of a login or a refresh may take. */
export const REQUEST_MS = 20_000;

/** Refuses an address that a login must not use. Only a local server may name local addresses. */
export function assertSecure(address: string | URL, server: ServerUrl): void {
  const { protocol, hostname } = new URL(address);
  const isLocal = isLoopback(hostname) && isLoopback(new URL(server.url).hostname);
  if (protocol === "https:" || (protocol === "http:" && isLocal)) return;
  throw new LoginError("A login needs https, both at the server and where it sends you to log in.");
}

/** The `fetch` of a login. The entry's headers go to the server's own origin alone. */
export function secureFetch(server: ServerUrl): FetchLike {
  return async (url, init) => {
    assertSecure(url, server);
    const isOwn = new URL(url).origin === new URL(server.url).origin;
    const headers = new Headers(isOwn ? server.headers : undefined);
    for (const [name, value] of new Headers(init?.headers)) headers.set(name, value);
    const signal = AbortSignal.timeout(REQUEST_MS);
    return fetch(url, { ...init, headers, signal, redirect: "manual" });
  };
}
