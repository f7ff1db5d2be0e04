import { metaOf } from "../protocol/eras.js";
import {
  CANCELLED,
  CODES,
  failure,
  type Notification,
  type Request,
  type RequestId,
} from "../protocol/messages.js";
import { showEvent } from "./extensions/events.js";
import { refuseResource } from "./resources.js";
import { type Context, NO_TOOLS } from "./routes/context.js";
import type { Server } from "./servers/server.js";

/** A server's request that the client is working on. */
interface Question {
  readonly server: Server;
  readonly id: RequestId;
  readonly progressToken: unknown;
}

/** These messages show the client no server content, and a server may need them to list its tools. */
const PLUMBING = new Set(["roots/list", CANCELLED, "notifications/tools/list_changed"]);
const MAX_WAITING = 1000;

/** The requests and notifications that servers start. */
export class ServerTraffic {
  readonly #context: Context;
  readonly #notify: (message: Notification) => void;
  /** By the id that the client knows. */
  readonly #questions = new Map<unknown, Question>();
  /** What waits for the end of the handshake, or for its server's first tool list. */
  readonly #held = new Map<Server, (Request | Notification)[]>();
  #isClientReady = false;

  constructor(context: Context, notify: (message: Notification) => void) {
    this.#notify = notify;
    this.#context = context;
  }

  receive(server: Server, message: Request | Notification): void {
    const { id, method, params } = message;
    const isPlumbing = PLUMBING.has(method);
    if (method === "ping") {
      if (id !== undefined) server.upstream.send({ id, result: {} });
    } else if (!this.#isClientReady || !(isPlumbing || server.tools)) {
      const held = this.#held.get(server) ?? [];
      if (held.length < MAX_WAITING) this.#held.set(server, [...held, message]);
      else this.#refuse(server, id, "Too much is waiting for the client.");
    } else if (!isPlumbing && !this.#context.servers.isOpen(server)) {
      this.#refuse(server, id, NO_TOOLS);
    } else if (id !== undefined) {
      this.#ask(server, isPlumbing ? { id, method } : message);
    } else if (method === CANCELLED) {
      this.withdraw(server, (question) => question.id === params?.requestId);
    } else if (method === "notifications/events/event" && params) {
      this.#context.client.send({ method, params: showEvent(this.#context, server, params) });
    } else if (
      method !== "notifications/resources/updated" ||
      !refuseResource(this.#context.persona.policy, server, params?.uri)
    ) {
      this.#notify(isPlumbing ? { method } : message);
    }
  }

  /** Lets messages flow, once the client has the answer to `initialize`. */
  start(): void {
    this.#isClientReady = true;
    for (const server of [...this.#held.keys()]) this.release(server);
  }

  release(server: Server): void {
    const held = this.#held.get(server) ?? [];
    this.#held.delete(server);
    for (const message of held) this.receive(server, message);
  }

  /** Cancels the requests that a server has open with the client. */
  withdraw(server: Server, matches: (question: Question) => boolean = () => true): void {
    for (const [id, question] of this.#questions) {
      if (question.server !== server || !matches(question)) continue;
      this.#questions.delete(id);
      this.#context.client.cancel(id as RequestId);
    }
  }

  /** Passes on the client's progress with a server's request. */
  progress({ method, params }: Notification): void {
    const { server, progressToken } = this.#questions.get(params?.progressToken) ?? {};
    server?.upstream.send({ method, params: { ...params, progressToken } });
  }

  #ask(server: Server, { id, method, params }: Request): void {
    const { client, servers } = this.#context;
    const open = [...this.#questions.values()].filter((question) => question.server === server);
    if (open.length >= MAX_WAITING) {
      this.#refuse(server, id, "Too much is waiting for the client.");
      return;
    }
    const ownId = client.nextId();
    const meta = metaOf(params);
    const { progressToken } = meta;
    const shown =
      progressToken === undefined
        ? params
        : { ...params, _meta: { ...meta, progressToken: ownId } };
    this.#questions.set(ownId, { server, id, progressToken });
    client.ask(
      { id: ownId, method, params: shown },
      (response) => {
        if (!this.#questions.delete(ownId)) return;
        if (PLUMBING.has(method) || servers.isOpen(server))
          server.upstream.send({ ...response, id });
        else this.#refuse(server, id, NO_TOOLS);
      },
      server.upstream,
    );
  }

  #refuse(server: Server, id: RequestId | undefined, reason: string): void {
    if (id !== undefined) server.upstream.send(failure(id, CODES.request, reason));
  }
}
