import type { Readable } from "node:stream";
import { isDeepStrictEqual } from "node:util";
import type { Tool } from "@modelcontextprotocol/server";
import { PersonaError } from "@personakit/core";
import { watchLogin } from "../../oauth/saved-login.js";
import type { Era } from "../../protocol/eras.js";
import { type Fields, isFields } from "../../protocol/json.js";
import { CODES, type Notification, type Request } from "../../protocol/messages.js";
import { waitAtMost } from "../../wait.js";
import { settingsOf } from "../extensions/declared.js";
import type { ServerSource } from "../types.js";
import { BackOff } from "./back-off.js";
import { shakeHands } from "./handshake.js";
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

/** How the client has introduced itself. */
export interface Hello {
  readonly era: Era;
  /** Those of `initialize`. */
  readonly params: Fields;
}

/** How a server is started at first, and again under the persona then in force. */
interface Starts {
  readonly first: ServerSource;
  next(): ServerSource;
}

const MAX_REFETCHES = 3;
const TOOLS_CHANGED = "notifications/tools/list_changed";

/** One session's connection to one server: starting and restarting, the handshake and its lists. */
export class Server {
  readonly name: string;
  readonly upstream: Upstream;
  /** Resolves once it runs, or has failed to. */
  opened: Promise<void>;
  /** Its answer to `initialize`, or what stands for that. It stays while the server is down. */
  greeting: Fields | undefined;
  tools: readonly Tool[] | undefined;
  /** Whether a list was sent without this slow server. Later lists skip it until it has answered. */
  isLate = false;
  readonly #config: ServerSource;
  readonly #nextConfig: () => ServerSource;
  readonly #events: ServerEvents;
  readonly #lists = new Map<ListKind, Promise<Fields[]>>();
  readonly #backOff = new BackOff();
  /** Whether the user has logged in since it failed, which ends the back-off. */
  #hasNewLogin = (): boolean => false;
  /** The fault that was last reported, until it runs again. */
  #reported: string | undefined;
  #hello: Hello | undefined;
  #greeted: Promise<unknown> | undefined;
  #isGreeted = false;
  /** Set while the first request is a modern one, at which some legacy servers exit. */
  #isProbing = false;
  #exitsAtProbe = false;
  #isStale = true;
  #loading: Promise<string | undefined> | undefined;
  #stopped: Promise<void> | undefined;
  #isClosed = false;

  constructor(name: string, starts: Starts, events: ServerEvents, timeoutMs?: number) {
    this.name = name;
    this.#config = starts.first;
    this.#nextConfig = starts.next;
    this.#events = events;
    this.upstream = new Upstream(
      name,
      { onMessage: (message) => this.#receive(message), warn: events.warn },
      timeoutMs,
    );
    this.opened = this.#open(() => starts.first);
  }

  /** Whether its handshake is done, so that it can take requests. */
  get isRunning(): boolean {
    return this.#isGreeted;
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
  greet(hello: Hello): Promise<unknown> {
    this.#hello = hello;
    this.#greeted ??= this.#shakeHands(hello).then(
      () => void (this.#isGreeted && this.loadTools()),
    );
    return this.#greeted;
  }

  /** Lists its tools anew, after starting it again if it is down. Resolves with the problem, if there was one. */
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
    const { feature } = LISTS[kind];
    if (!this.capabilities[feature] && !settingsOf(this, feature)) return Promise.resolve([]);
    let list = fresh ? undefined : this.#lists.get(kind);
    if (!list) {
      list = fetchList(this.upstream, kind);
      this.#lists.set(kind, list);
      list.catch(() => this.#lists.delete(kind));
    }
    return list;
  }

  /** Ends the server and all that it started. */
  stop(): Promise<void> {
    this.#isClosed = true;
    return this.#halt("The gateway is closing.");
  }

  #open(config: () => ServerSource): Promise<void> {
    this.#backOff.started();
    const open = async () => openLink(this.name, config(), this.upstream);
    return open().then(
      (link) => {
        this.upstream.link = link;
        if (link.source) this.#events.onSource(link.source);
        link.ended.then((reason) => this.upstream.link === link && this.#onExit(reason));
      },
      (error: Error) => {
        // A PersonaError's own message starts with its severity.
        const [diagnostic] = error instanceof PersonaError ? error.diagnostics : [];
        const fallback = `The server ${this.name} could not start: ${error.message}`;
        this.#fail("server-start", diagnostic?.message ?? fallback);
      },
    );
  }

  async #shakeHands(hello: Hello): Promise<void> {
    await this.opened;
    const { upstream } = this;
    const first = this.#exitsAtProbe ? "legacy" : (upstream.link?.firstEra ?? hello.era);
    this.#isProbing = first === "modern" && typeof this.#config !== "function";
    const { result, error } = await shakeHands(upstream, hello.params, first, hello.era);
    this.#isProbing = false;
    if (!result && first === "modern" && this.#exitsAtProbe) return this.#restart(hello);
    if (!result) {
      const reason = `The server ${this.name} did not start a session: ${String(error?.message)}`;
      return this.#fail("server-start", reason);
    }
    this.greeting = result;
    this.#isGreeted = !upstream.fault;
    this.#reported = undefined;
    upstream.repeatSettings();
    upstream.modern?.watchLists(this.capabilities, () => {
      this.#receive({ method: TOOLS_CHANGED });
    });
  }

  async #restart(hello: Hello): Promise<void> {
    await this.#stopped;
    if (this.#isClosed) return;
    this.#stopped = undefined;
    Object.assign(this.upstream, { fault: undefined, link: undefined, modern: undefined });
    this.#lists.clear();
    this.opened = this.#open(this.#nextConfig);
    await this.#shakeHands(hello);
  }

  #halt(reason: string): Promise<void> {
    this.upstream.fault ??= reason;
    this.#isGreeted = false;
    this.#isStale = true;
    // Its last answers can still be in the pipe, so requests fail only once that is drained.
    this.#stopped ??= this.opened
      .then(() => this.upstream.link?.stop())
      .then(() => this.upstream.failAll(CODES.closed, reason));
    return this.#stopped;
  }

  async #fetchTools(): Promise<string | undefined> {
    const { fault } = this.upstream;
    const known = this.tools;
    if (fault && this.#hello && !this.#isClosed && !this.#isProbing) {
      const seconds = Math.ceil(this.#backOff.remainingMs / 1000);
      if (seconds > 0 && !this.#hasNewLogin())
        return `${fault} It is started again for a call after ${seconds} s.`;
      this.#greeted = this.#restart(this.#hello);
    }
    try {
      if (this.#greeted && !this.#isGreeted) await waitAtMost(ANSWER_TIMEOUT_MS, this.#greeted);
      if (!this.#isGreeted) throw new Error("it has not answered initialize");
      // The list can change between two of its pages.
      for (let round = 0; round === 0 || (this.#isStale && round <= MAX_REFETCHES); round++) {
        this.#isStale = false;
        this.tools = (await fetchList(this.upstream, "tools")) as Tool[];
      }
      // A new process does not know what the last one listed.
      if (fault && known && !isDeepStrictEqual(known, this.tools)) {
        this.#events.onMessage(this, { method: TOOLS_CHANGED });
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
    if (message.method === TOOLS_CHANGED) this.#isStale = true;
    else if (message.method.endsWith("/list_changed")) this.#lists.clear();
    this.#events.onMessage(this, message);
  }

  #onExit(reason: string): void {
    if (this.#isProbing && !this.upstream.fault) {
      this.#exitsAtProbe = true;
      this.#halt(reason);
    } else this.#fail("server-exit", reason);
  }

  #fail(code: string, reason: string): void {
    if (this.upstream.fault) return;
    this.#backOff.failed();
    this.#hasNewLogin = watchLogin(this.#config);
    this.#halt(reason);
    if (reason !== this.#reported) this.#events.onFault(this, code, reason);
    this.#reported = reason;
  }
}
