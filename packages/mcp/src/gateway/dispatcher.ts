import { randomUUID } from "node:crypto";
import type { CallTally } from "@personakit/core";
import { DISCOVER, envelopeOf, LISTEN, META, ROUND_METHODS } from "../protocol/eras.js";
import type { Fields } from "../protocol/json.js";
import { CODES, type Request, type Response } from "../protocol/messages.js";
import { checkEnvelope } from "./eras/check-envelope.js";
import { discoveryOf } from "./eras/results.js";
import { takeRound } from "./eras/rounds.js";
import { Subscriptions } from "./eras/subscriptions.js";
import type { Job } from "./job.js";
import type { Context } from "./routes/context.js";
import { GATEWAY_INFO, greetingOf, greetServers, helloOf } from "./routes/greeting.js";
import { route } from "./routes/route.js";

/** What the dispatcher needs of its session, beyond what the routes do. */
interface Hooks {
  /** Modern clients have no session, so they count their calls together. */
  readonly modernCounts: CallTally;
  /** The servers have been greeted. */
  onGreeted(): void;
  /** The client can take the servers' own messages. */
  onReady(): void;
}

/** Finds the client's era, starts the servers at its first request, and hands on the rest. */
export class Dispatcher {
  readonly subscriptions: Subscriptions;
  readonly #context: Context;
  readonly #hooks: Hooks;
  #greeting: Promise<void> | undefined;
  #isGreeted = false;
  /** The request that fixed the era. After a probe, a client may still fall back to `initialize`. */
  #opening: Fields | undefined;

  constructor(context: Context, hooks: Hooks) {
    this.#context = context;
    this.#hooks = hooks;
    this.subscriptions = new Subscriptions({
      send: (message) => context.client.send(message),
      request: (method, params) => this.#request(method, params),
    });
  }

  receive({ id, method, params = {} }: Request, bytes: number): void {
    if (!this.#opening) this.#chooseEra(method, params);
    const job = this.#context.client.begin({ id, method, params }, bytes);
    if (!job) return;
    try {
      const work = job.era === "modern" ? this.#admitModern(job) : this.#admitLegacy(job);
      work?.catch((error) => failWith(job, error));
    } catch (error) {
      failWith(job, error);
    }
  }

  /** Takes the notification with which a legacy client ends its handshake. */
  initialized(): void {
    // The client has had any error as its answer.
    this.#greeting?.then(this.#hooks.onReady, () => {});
  }

  #chooseEra(method: string, params: Fields): void {
    const envelope = envelopeOf(params);
    if (!envelope && method !== "initialize" && method !== DISCOVER) return;
    const isModern = envelope !== undefined || method === DISCOVER;
    this.#context.client.era = isModern ? "modern" : "legacy";
    if (isModern && (method === DISCOVER || checkEnvelope(method, envelope))) return;
    this.#opening = params;
    if (isModern) this.#context.tally.share(this.#hooks.modernCounts);
  }

  #admitLegacy(job: Job): Promise<void> | undefined {
    const context = this.#context;
    const { method } = job;
    if (method === "ping") job.answer({ result: {} });
    else if (method === DISCOVER) job.fail(CODES.method, "Method not found");
    else if (job.params === this.#opening) {
      const hello = helloOf(job.params);
      context.client.capabilities = hello.capabilities;
      this.#greeting = (this.#greeting ?? this.#greet(hello)).then(() =>
        job.answer({ result: greetingOf(context, hello.protocolVersion) }),
      );
      return this.#greeting;
    } else if (method === "initialize" || !this.#greeting) {
      job.fail(CODES.request, "A session starts with one initialize request.");
    } else if (this.#isGreeted) return route(context, job);
    else return this.#greeting.then(() => route(context, job));
    return undefined;
  }

  #admitModern(job: Job): Promise<void> | undefined {
    const envelope = envelopeOf(job.params);
    const error = checkEnvelope(job.method, envelope);
    if (error) return void job.answer({ error });
    if (this.#isGreeted) return this.#serveModern(job);
    const clientInfo = envelope?.[META.clientInfo] ?? GATEWAY_INFO;
    const hello = helloOf({ capabilities: job.capabilities, clientInfo });
    this.#greeting ??= this.#greet(hello).then(this.#hooks.onReady);
    return this.#greeting.then(() => this.#serveModern(job));
  }

  #serveModern(job: Job): Promise<void> | undefined {
    const context = this.#context;
    const { method } = job;
    if (method === LISTEN) return this.subscriptions.listen(job);
    if (method === DISCOVER) return void job.answer({ result: discoveryOf(greetingOf(context)) });
    if (!ROUND_METHODS.has(method)) return route(context, job);
    const round = takeRound(job);
    if (round) return round.resume(job, () => route(context, job));
    return context.client.carried.askBefore(job) ? undefined : route(context, job);
  }

  async #greet(params: Fields): Promise<void> {
    await greetServers(this.#context.servers, { era: this.#context.client.era, params });
    this.#hooks.onGreeted();
    this.#isGreeted = true;
  }

  /** Serves a request of the gateway's own, under the persona. */
  async #request(method: string, params: Fields): Promise<Omit<Response, "id">> {
    const job = this.#context.client.begin({ id: randomUUID(), method, params }, 0);
    if (!job) return {};
    const answer = job.detach();
    route(this.#context, job)?.catch((error) => failWith(job, error));
    return answer;
  }
}

function failWith(job: Job, error: unknown): void {
  job.fail(CODES.internal, `The request was not carried out: ${String(error)}`);
}
