import type { Policy } from "@personakit/core";
import { type Era, envelopeOf, INPUT_REQUIRED, META, metaOf } from "../protocol/eras.js";
import { type Fields, isFields } from "../protocol/json.js";
import {
  CODES,
  failure,
  type Request,
  type RequestId,
  type Response,
} from "../protocol/messages.js";
import type { Client } from "./client.js";
import { answerRound } from "./eras/answer-round.js";
import { answerFor, lineFor } from "./eras/results.js";
import { expectRetry } from "./eras/rounds.js";
import type { Waiter } from "./servers/pending.js";
import type { Upstream } from "./servers/upstream.js";

/** Whoever is working on a job's current step. */
interface Worker {
  cancel(id: RequestId, reason?: unknown): void;
}

type Answer = Omit<Response, "id">;

/** What the gateway remembers of a call, from the earlier rounds that a modern client has made. */
export interface EarlierRounds {
  /** The user's answer to an `ask`, with the question that it answers. */
  readonly approval?: { readonly question: string; readonly isGiven: boolean } | undefined;
  /** The policy that has allowed and counted the call. */
  readonly allowedBy?: Policy | undefined;
  /** The server whose questions the client is answering. */
  readonly server?: string | undefined;
}

const MAX_ROUNDS = 1000;

/** One request of the client, from its arrival to its one answer. */
export class Job implements Waiter {
  readonly id: RequestId;
  readonly method: string;
  readonly params: Fields;
  readonly era: Era;
  /** The `inputResponses` and `requestState` that a modern client has sent. They prove nothing. */
  carried: Fields | undefined;
  earlier: EarlierRounds = {};
  /** The server that is working on it. */
  server: Upstream | undefined;
  /** Answered or cancelled. No more work may be done for it. */
  isOver = false;
  /** How much memory it holds while it waits in the gateway. */
  bytes: number;
  /** The later round that has taken over from it. */
  successor: Job | undefined;
  readonly #client: Client;
  #worker: Worker | undefined;
  #stepId: RequestId;
  /** What a legacy client's request is repeated with, if its server asks for input. */
  #forwarded: Fields | undefined;
  /** Takes the answer in place of the client. */
  #heir: ((answer: Answer) => void) | undefined;
  /** Whether a legacy client is answering a modern server, which then has no request of this job. */
  #isBetweenRounds = false;

  constructor({ id, method, params = {} }: Request, bytes: number, client: Client) {
    this.id = id;
    this.method = method;
    this.params = params;
    this.bytes = bytes;
    this.era = client.era;
    this.#client = client;
    this.#stepId = id;
    const { inputResponses, requestState } = params;
    if (this.era === "modern" && (inputResponses !== undefined || requestState !== undefined)) {
      this.carried = { inputResponses, requestState };
    }
  }

  /** What the client can do for this request. */
  get capabilities(): Fields {
    const declared = this.era === "modern" && envelopeOf(this.params)?.[META.capabilities];
    return isFields(declared) ? declared : this.#client.capabilities;
  }

  get progressToken(): unknown {
    return metaOf(this.params).progressToken;
  }

  /** Whether the client no longer waits for an answer under this id. */
  get isDetached(): boolean {
    return this.#heir !== undefined;
  }

  /** Hands the request to a server, whose answer goes to the client as bytes. */
  forward(upstream: Upstream, params: Fields): void {
    if (this.isOver) return;
    this.waitFor(upstream, this.id);
    this.server = upstream;
    this.#client.release(this);
    if (upstream.era !== this.era) this.#forwarded = params;
    upstream.forward(
      { id: this.id, method: this.method, params: this.#with(upstream, params) },
      this,
    );
  }

  /** Puts the request to a server, and gives the answer to the gateway. */
  async consult(upstream: Upstream, params: Fields): Promise<Response> {
    return this.#complete(
      upstream,
      params,
      await this.#ask(upstream, this.#with(upstream, params)),
    );
  }

  /** Says where a cancellation must go. */
  waitFor(worker: Worker, id: RequestId): void {
    this.#worker = worker;
    this.#stepId = id;
  }

  /** Keeps the answer from the client, which gets `interim` at once if there is one. */
  detach(interim?: Fields): Promise<Answer> {
    if (interim) this.#client.send({ id: this.id, result: interim });
    return new Promise((resolve) => {
      this.#heir = resolve;
    });
  }

  /** Makes this the round that gets the answer of an earlier one, which was detached. */
  takeOver(earlier: Job, answer: Promise<Answer>): void {
    earlier.successor = this;
    this.server = earlier.isOver ? undefined : earlier.server;
    this.waitFor({ cancel: (_, reason) => earlier.cancel(reason) }, this.id);
    answer.then((response) => this.answer(response));
  }

  cancel(reason: unknown): void {
    this.#end();
    this.#worker?.cancel(this.#stepId, reason);
  }

  /** Ends it if it waits to go back to a server that is gone. */
  loseServer(server: Upstream, reason: string): void {
    if (this.server !== server || !this.#isBetweenRounds) return;
    this.fail(CODES.closed, reason);
    this.cancel(reason);
  }

  relay(line: Buffer): boolean {
    const shown = !this.#heir && this.server && lineFor(line, this.server.era, this.era);
    if (!shown) return false;
    if (!this.isOver) this.#client.write(shown);
    this.#end();
    return true;
  }

  answer(answer: Answer): void {
    if (this.isOver) return;
    const { server } = this;
    const params = this.#forwarded;
    if (answer.result?.resultType === INPUT_REQUIRED && server?.era === "modern") {
      if (params) {
        this.#forwarded = undefined;
        this.#complete(server, params, { id: this.id, ...answer }).then((last) =>
          this.answer(last),
        );
        return;
      }
      this.#expectRetry(server, answer.result.requestState);
    }
    if (this.#heir) this.#heir(answer);
    else this.#client.send({ id: this.id, ...answerFor(this.era, this.method, answer) });
    this.#end();
  }

  fail(code: number, reason: string): void {
    this.answer(failure(this.id, code, reason));
  }

  /** The user's answers go to no server but the one that asked. */
  #with(upstream: Upstream, params: Fields): Fields {
    const isMeant =
      upstream.era === "modern" && (this.earlier.server ?? upstream.name) === upstream.name;
    return this.carried && isMeant ? { ...params, ...this.carried } : params;
  }

  async #ask(upstream: Upstream, params: Fields): Promise<Response> {
    if (this.isOver) throw new Error("The request was cancelled.");
    const { id, response } = upstream.request(this.method, params);
    this.waitFor(upstream, id);
    this.server = upstream;
    return response;
  }

  /** Plays the rounds that a modern server asks for, on behalf of a legacy client. */
  async #complete(upstream: Upstream, params: Fields, first: Response): Promise<Response> {
    if (this.era === "modern") return first;
    let response = first;
    try {
      for (let round = 0; response.result?.resultType === INPUT_REQUIRED; round++) {
        if (round === MAX_ROUNDS) throw new Error(`It still asked after ${MAX_ROUNDS} rounds.`);
        this.#client.assertOpen(upstream);
        this.#isBetweenRounds = true;
        const answers = await answerRound(this.#client, this, response.result);
        this.#isBetweenRounds = false;
        this.#client.assertOpen(upstream);
        response = await this.#ask(upstream, { ...params, ...answers });
      }
      return response;
    } catch (error) {
      const reason = `The server ${upstream.name} did not get the input that it needs: ${(error as Error).message}`;
      return failure(this.id, CODES.internal, reason);
    }
  }

  #expectRetry(server: Upstream, requestState: unknown): void {
    const earlier = { ...this.earlier, server: server.name };
    expectRetry(this, requestState, {
      resume(retry, proceed) {
        retry.earlier = earlier;
        return proceed();
      },
    });
  }

  #end(): void {
    if (this.isOver) return;
    this.isOver = true;
    this.#client.finish(this);
  }
}
