import { LIMITS } from "@personakit/core";
import { type Era, LISTEN, META, metaOf, ROUND_METHODS } from "../protocol/eras.js";
import type { Fields } from "../protocol/json.js";
import {
  CANCELLED,
  CODES,
  failure,
  type Message,
  type Notification,
  type Request,
  type RequestId,
  type Response,
  type Send,
  serialize,
} from "../protocol/messages.js";
import { CarriedQuestions } from "./eras/carried-questions.js";
import { Job } from "./job.js";
import type { Upstream } from "./servers/upstream.js";

const LOG_LEVELS = "debug info notice warning error critical alert emergency".split(" ");

/** The JSON-RPC conversation with the client: its running requests, and questions put to it. */
export class Client {
  era: Era = "legacy";
  capabilities: Fields = {};
  readonly write: Send;
  /** Throws if the persona in force has lost this server. */
  readonly assertOpen: (server: Upstream) => void;
  readonly carried = new CarriedQuestions(this);
  readonly #jobs = new Map<RequestId, Job>();
  readonly #questions = new Map<RequestId | null, (response: Response) => void>();
  #waitingBytes = 0;
  #lastId = 0;
  #onIdle: (() => void) | undefined;

  constructor(write: Send, assertOpen: (server: Upstream) => void) {
    this.write = write;
    this.assertOpen = assertOpen;
  }

  send(message: Message): void {
    this.write(serialize(message));
  }

  /** Passes on a server's notification, if the client expects it. */
  notify({ method, params }: Notification): void {
    if (this.era === "legacy") this.send({ method, params });
    else if (method === "notifications/progress") {
      let job = this.#find(({ progressToken }) => progressToken === params?.progressToken);
      while (job?.isDetached) job = job.successor;
      const progressToken = job?.progressToken;
      if (progressToken !== undefined) this.send({ method, params: { ...params, progressToken } });
    } else if (method === "notifications/message") {
      const level = LOG_LEVELS.indexOf(String(params?.level));
      const wants = (job: Job): boolean =>
        LOG_LEVELS.slice(0, level + 1).includes(String(metaOf(job.params)[META.logLevel]));
      if (this.#find((job) => !job.isDetached && wants(job))) this.send({ method, params });
    } else if (method !== "notifications/elicitation/complete") this.send({ method, params });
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
    if (this.#onIdle && this.#isIdle()) this.#onIdle();
  }

  carrierOn(server: Upstream): Job | undefined {
    return this.#find(
      (job) => job.server === server && !job.isDetached && ROUND_METHODS.has(job.method),
    );
  }

  job(id: unknown): Job | undefined {
    return this.#jobs.get(id as RequestId);
  }

  /** Resolves once every request so far has its answer. */
  idle(): Promise<void> {
    return new Promise((resolve) => {
      this.#onIdle = resolve;
      if (this.#isIdle()) resolve();
    });
  }

  /** Two servers may use the same id, so each request to the client gets a new one. */
  nextId(): number {
    return ++this.#lastId;
  }

  /** Puts a question to the client. Only a server's can reach a modern one in this way. */
  ask(request: Request, onAnswer: (response: Response) => void, server?: Upstream): void {
    this.#questions.set(request.id, onAnswer);
    if (this.era === "modern" && server) this.carried.add(request, server);
    else this.send(request);
  }

  /** Puts a question that a job waits for to a legacy client. */
  askFor(job: Job, method: string, params: Fields | undefined): Promise<Fields> {
    return new Promise((resolve, reject) => {
      if (job.isOver) throw new Error("The request was cancelled.");
      const id = this.nextId();
      job.waitFor(this, id);
      this.ask({ id, method, params }, ({ result, error }) =>
        result ? resolve(result) : reject(new Error(String(error?.message))),
      );
    });
  }

  /** Takes the answer to a question. */
  settle(response: Response): void {
    const onAnswer = this.#questions.get(response.id);
    this.#questions.delete(response.id);
    this.carried.remove(response.id);
    onAnswer?.(response);
  }

  /** Withdraws a question. */
  cancel(requestId: RequestId, reason?: unknown): void {
    if (!this.#questions.has(requestId)) return;
    if (this.era === "legacy") this.send({ method: CANCELLED, params: { requestId, reason } });
    this.settle(failure(requestId, CODES.closed, "The request was cancelled."));
  }

  /** Fails the requests that would go back to a server which is gone. */
  loseServer(server: Upstream, reason: string): void {
    for (const job of [...this.#jobs.values()]) job.loseServer(server, reason);
  }

  /** Fails all that is still open, in both directions. */
  close(reason: string): void {
    for (const job of [...this.#jobs.values()]) job.fail(CODES.closed, reason);
    for (const id of [...this.#questions.keys()]) this.settle(failure(id, CODES.closed, reason));
  }

  /** The latest such job. */
  #find(matches: (job: Job) => boolean): Job | undefined {
    return [...this.#jobs.values()].reverse().find(matches);
  }

  #isIdle(): boolean {
    return !this.#find((job) => !job.isDetached && job.method !== LISTEN);
  }
}
