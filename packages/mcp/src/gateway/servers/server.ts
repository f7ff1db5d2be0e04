import type { Readable } from "node:stream";
import type { Tool } from "@modelcontextprotocol/sdk/types.js";
import { PersonaError } from "@personakit/core";
import { type Fields, isFields } from "../../protocol/json.js";
import { CODES, INITIALIZED, type Notification, type Request } from "../../protocol/messages.js";
import { waitAtMost } from "../../wait.js";
import type { ServerSource } from "../types.js";
import { openLink } from "./link.js";
import { ANSWER_TIMEOUT_MS, fetchList, LISTS, type ListKind } from "./lists.js";
import { Upstream } from "./upstream.js";

/** What a server tells its session. */
export interface ServerEvents {
  onSource(source: Readable): void;
  onMessage(server: Server, message: Request | Notification): void;
  /** Its tools have been listed anew. */
  onTools(server: Server): void;
  onFault(server: Server, code: string, reason: string): void;
  warn(code: string, message: string): void;
}

const MAX_REFETCHES = 3;

/** One session's connection to one server: starting and stopping, the handshake and its lists. */
export class Server {
  readonly name: string;
  readonly upstream: Upstream;
  /** Resolves once it runs, or has failed to. */
  readonly opened: Promise<void>;
  /** Its answer to `initialize`. */
  greeting: Fields | undefined;
  tools: readonly Tool[] | undefined;
  /** Whether a list was sent without this slow server. Later lists skip it until it has answered. */
  isLate = false;
  readonly #events: ServerEvents;

  readonly #lists = new Map<ListKind, Promise<Fields[]>>();
  #greeted: Promise<unknown> | undefined;
  #isStale = true;
  #loading: Promise<string | undefined> | undefined;
  #stopped: Promise<void> | undefined;

  constructor(name: string, config: ServerSource, events: ServerEvents, timeoutMs?: number) {
    this.name = name;
    this.#events = events;
    this.upstream = new Upstream(
      name,
      { onMessage: (message) => this.#receive(message), warn: events.warn },
      timeoutMs,
    );
    this.opened = openLink(name, config, this.upstream).then(
      (link) => {
        this.upstream.link = link;
        if (link.source) events.onSource(link.source);
        link.ended.then((reason) => this.#fail("server-exit", reason));
      },
      (error: Error) => {
        // A PersonaError's own message starts with its severity.
        const [diagnostic] = error instanceof PersonaError ? error.diagnostics : [];
        const fallback = `The server ${name} could not start: ${error.message}`;
        this.#fail("server-start", diagnostic?.message ?? fallback);
      },
    );
  }

  /** Whether `tools` is current, so that a request can be judged at once. */
  get isReady(): boolean {
    return !this.#isStale && !this.#loading;
  }

  get capabilities(): Fields {
    const capabilities = this.greeting?.capabilities;
    return isFields(capabilities) ? capabilities : {};
  }

  /** Does the handshake, then starts listing its tools. It never rejects. */
  greet(params: Fields): Promise<unknown> {
    this.#greeted ??= this.opened.then(async () => {
      const { result, error } = await this.upstream.request("initialize", params).response;
      if (!result) {
        const reason = `The server ${this.name} did not start a session: ${String(error?.message)}`;
        return this.#fail("server-start", reason);
      }
      this.greeting = result;
      this.upstream.send({ method: INITIALIZED });
      this.loadTools();
    });
    return this.#greeted;
  }

  /** Lists its tools anew. Resolves with the problem, if there was one. */
  loadTools(): Promise<string | undefined> {
    this.#loading ??= this.#fetchTools().then((problem) => {
      this.#loading = undefined;
      if (!problem) this.#events.onTools(this);
      return problem;
    });
    return this.#loading;
  }

  /** One of its other lists, which is kept until the server changes it. */
  list(kind: ListKind, { fresh = false } = {}): Promise<Fields[]> {
    if (!this.capabilities[LISTS[kind].feature]) return Promise.resolve([]);
    let list = fresh ? undefined : this.#lists.get(kind);
    if (!list) {
      list = fetchList(this.upstream, kind);
      this.#lists.set(kind, list);
      list.catch(() => this.#lists.delete(kind));
    }
    return list;
  }

  /** Ends the server and all that it started. */
  stop(reason = "The gateway is closing."): Promise<void> {
    this.upstream.fault ??= reason;
    // Its last answers can still be in the pipe, so requests fail only once that is drained.
    this.#stopped ??= this.opened
      .then(() => this.upstream.link?.stop())
      .then(() => this.upstream.failAll(CODES.closed, reason));
    return this.#stopped;
  }

  async #fetchTools(): Promise<string | undefined> {
    try {
      if (this.#greeted && !this.greeting) await waitAtMost(ANSWER_TIMEOUT_MS, this.#greeted);
      if (!this.greeting) throw new Error("it has not answered initialize");
      // The list can change between two of its pages.
      for (let round = 0; round === 0 || (this.#isStale && round <= MAX_REFETCHES); round++) {
        this.#isStale = false;
        this.tools = (await fetchList(this.upstream, "tools")) as Tool[];
      }
      return undefined;
    } catch (error) {
      this.#isStale = true;
      const problem = `The server ${this.name} did not list its tools: ${(error as Error).message}`;
      if (!this.upstream.fault) this.#events.warn("server-list", problem);
      return this.upstream.fault ?? problem;
    }
  }

  #receive(message: Request | Notification): void {
    if (message.method === "notifications/tools/list_changed") this.#isStale = true;
    else if (message.method.endsWith("/list_changed")) this.#lists.clear();
    this.#events.onMessage(this, message);
  }

  #fail(code: string, reason: string): void {
    if (this.upstream.fault) return;
    this.stop(reason);
    this.#events.onFault(this, code, reason);
  }
}
