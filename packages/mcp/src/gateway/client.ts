import { LIMITS } from "@personakit/core";
import type { Fields } from "../protocol/json.js";
import {
  CANCELLED,
  CODES,
  failure,
  type Message,
  type Request,
  type RequestId,
  type Response,
  type Send,
  serialize,
} from "../protocol/messages.js";
import { Job } from "./job.js";

/** The JSON-RPC conversation with the client: its running requests, and questions put to it. */
export class Client {
  capabilities: Fields = {};
  readonly write: Send;
  readonly #jobs = new Map<RequestId, Job>();
  readonly #questions = new Map<RequestId | null, (response: Response) => void>();
  #waitingBytes = 0;
  #lastId = 0;
  #onIdle: (() => void) | undefined;

  constructor(write: Send) {
    this.write = write;
  }

  send(message: Message): void {
    this.write(serialize(message));
  }

  /** Takes on a request, or refuses it. */
  begin(request: Request, bytes: number): Job | undefined {
    const { id } = request;
    if (this.#jobs.has(id)) {
      this.send(failure(id, CODES.request, "Another request with this id is still running."));
    } else if (this.#waitingBytes > 2 * LIMITS.mcpMessageBytes) {
      this.send(failure(id, CODES.internal, "Too much is waiting. Cancel some requests."));
    } else {
      const job = new Job(request, bytes, this);
      this.#jobs.set(id, job);
      this.#waitingBytes += bytes;
      return job;
    }
    return undefined;
  }

  /** Stops counting a job as waiting in the gateway. */
  release(job: Job): void {
    this.#waitingBytes -= job.bytes;
    job.bytes = 0;
  }

  finish(job: Job): void {
    this.release(job);
    this.#jobs.delete(job.id);
    if (this.#jobs.size === 0) this.#onIdle?.();
  }

  job(id: unknown): Job | undefined {
    return this.#jobs.get(id as RequestId);
  }

  /** Resolves once every request so far has its answer. */
  idle(): Promise<void> {
    return new Promise((resolve) => {
      this.#onIdle = resolve;
      if (this.#jobs.size === 0) resolve();
    });
  }

  /** Two servers may use the same id, so each request to the client gets a new one. */
  nextId(): number {
    return ++this.#lastId;
  }

  ask(request: Request, onAnswer: (response: Response) => void): void {
    this.#questions.set(request.id, onAnswer);
    this.send(request);
  }

  /** Takes the answer to a question. */
  settle(response: Response): void {
    const onAnswer = this.#questions.get(response.id);
    this.#questions.delete(response.id);
    onAnswer?.(response);
  }

  /** Withdraws a question. */
  cancel(requestId: RequestId, reason?: unknown): void {
    if (!this.#questions.has(requestId)) return;
    this.send({ method: CANCELLED, params: { requestId, reason } });
    this.settle(failure(requestId, CODES.closed, "The request was cancelled."));
  }

  /** Fails all that is still open, in both directions. */
  close(reason: string): void {
    for (const job of [...this.#jobs.values()]) job.fail(CODES.closed, reason);
    for (const id of [...this.#questions.keys()]) this.settle(failure(id, CODES.closed, reason));
  }
}
