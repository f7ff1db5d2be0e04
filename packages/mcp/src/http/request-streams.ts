import type { JSONRPCMessage, JSONRPCRequest } from "@modelcontextprotocol/client";
import { envelopeOf } from "../protocol/eras.js";
import { ParamHeaders } from "./param-headers.js";

/** What the SDK's HTTP transport needs beside a modern request. */
interface StreamOptions {
  readonly requestSignal: AbortSignal;
  readonly headers: Record<string, string>;
}

/** Over HTTP, a modern request mirrors arguments in headers, and is cancelled by closing its stream. */
export class RequestStreams {
  readonly #open = new Map<
    unknown,
    { readonly method: string; readonly stream: AbortController }
  >();
  readonly #paramHeaders = new ParamHeaders();

  /** Undefined for a legacy request. */
  begin({ id, method, params = {} }: JSONRPCRequest): StreamOptions | undefined {
    if (!envelopeOf(params)) return undefined;
    const stream = new AbortController();
    this.#open.set(id, { method, stream });
    const headers = this.#paramHeaders.of(method, params);
    return { requestSignal: stream.signal, headers };
  }

  /** Takes each message from the server. */
  hear(message: JSONRPCMessage): void {
    if ("method" in message) return;
    const method = this.#open.get(message.id)?.method;
    if (method && "result" in message) this.#paramHeaders.learn(method, message.result);
    this.#open.delete(message.id);
  }

  /** Closes a request's stream. False if it has none. */
  close(id: unknown): boolean {
    this.#open.get(id)?.stream.abort();
    return this.#open.delete(id);
  }
}
