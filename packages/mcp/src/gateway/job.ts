import type { Fields } from "../protocol/json.js";
import { failure, type Request, type RequestId, type Response } from "../protocol/messages.js";
import type { Client } from "./client.js";
import type { Waiter } from "./servers/pending.js";
import type { Upstream } from "./servers/upstream.js";

/** Whoever is working on a job's current step. */
interface Worker {
  cancel(id: RequestId, reason?: unknown): void;
}

/** One request of the client, from its arrival to its one answer. */
export class Job implements Waiter {
  readonly id: RequestId;
  readonly method: string;
  readonly params: Fields;
  /** Answered or cancelled. No more work may be done for it. */
  isOver = false;
  /** How much memory it holds while it waits in the gateway. */
  bytes: number;
  readonly #client: Client;
  #worker: Worker | undefined;
  #stepId: RequestId;

  constructor({ id, method, params = {} }: Request, bytes: number, client: Client) {
    this.id = id;
    this.method = method;
    this.params = params;
    this.bytes = bytes;
    this.#client = client;
    this.#stepId = id;
  }

  /** Hands the request to a server, whose answer goes to the client as bytes. */
  forward(upstream: Upstream, params: Fields): void {
    if (this.isOver) return;
    this.waitFor(upstream, this.id);
    this.#client.release(this);
    upstream.forward({ id: this.id, method: this.method, params }, this);
  }

  /** Puts the request to a server, and gives the answer to the gateway. */
  async consult(upstream: Upstream, params: Fields): Promise<Response> {
    if (this.isOver) throw new Error("The request was cancelled.");
    const { id, response } = upstream.request(this.method, params);
    this.waitFor(upstream, id);
    return response;
  }

  /** Says where a cancellation must go. */
  waitFor(worker: Worker, id: RequestId): void {
    this.#worker = worker;
    this.#stepId = id;
  }

  cancel(reason: unknown): void {
    this.#end();
    this.#worker?.cancel(this.#stepId, reason);
  }

  relay(line: Buffer): void {
    if (!this.isOver) this.#client.write(line);
    this.#end();
  }

  answer({ result, error }: Omit<Response, "id">): void {
    if (!this.isOver) this.#client.send({ id: this.id, result, error });
    this.#end();
  }

  fail(code: number, reason: string): void {
    this.answer(failure(this.id, code, reason));
  }

  #end(): void {
    if (this.isOver) return;
    this.isOver = true;
    this.#client.finish(this);
  }
}
