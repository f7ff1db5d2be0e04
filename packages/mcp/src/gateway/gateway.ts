import { type Diagnostic, LIMITS, type Policy } from "@personakit/core";
import {
  CODES,
  failure,
  type Message,
  type Notification,
  parseMessage,
  type Request,
  type RequestId,
  type Response,
  type Send,
  serialize,
} from "../protocol/messages.js";
import { peek } from "../protocol/peek.js";
import { waitAtMost } from "../wait.js";
import { refuseResource } from "./resources.js";
import { NO_TOOLS, routeRequest } from "./route-request.js";
import { fetchTools, ToolCatalog } from "./tool-catalog.js";
import { Upstream } from "./upstream.js";

/** What a gateway needs. It knows nothing of how messages travel. */
export interface GatewayOptions {
  readonly policy: Policy;
  readonly name: string;
  readonly toClient: Send;
  readonly toServer: Send;
  readonly onWarning?: (warning: Diagnostic) => void;
}

const INITIALIZED = "notifications/initialized";
const TOOLS_CHANGED = "notifications/tools/list_changed";
/** These carry nothing of the server's, and it may need them in order to list its tools. */
const PLUMBING = new Set(["ping", "roots/list", "notifications/cancelled", TOOLS_CHANGED]);
const MAX_HELD_MESSAGES = 1000;
const MAX_REFETCHES = 3;
const INSTRUCTIONS_WAIT_MS = 5000;

/** One client's session with one server: the order of messages, and the tool list that judges them. */
export class Gateway {
  readonly upstream: Upstream;
  readonly #options: GatewayOptions;
  #catalog: ToolCatalog | undefined;
  #isStale = true;
  #loading: Promise<void> | undefined;
  /** The client's messages that wait for the tool list, in order. */
  #queue: (Request | Notification)[] = [];
  #queuedBytes = 0;
  /** The server's messages that wait for the first tool list, or for the end of the handshake. */
  #held: (Request | Notification)[] = [];
  #isGreeting = false;
  #isInitialized = false;
  #onIdle: (() => void) | undefined;

  constructor(options: GatewayOptions) {
    this.#options = options;
    this.upstream = new Upstream(options.name, {
      toClient: options.toClient,
      toServer: options.toServer,
      onMessage: (message) => this.#fromServer(message),
      onIdle: () => this.#reportIdle(),
      warn: (code, message) => this.#warn(code, message),
    });
  }

  /** Takes one message from the client. */
  receive(line: Buffer): void {
    const message = parseMessage(line);
    if ("invalid" in message) this.#reply(message.invalid);
    // An answer never waits: the server may need it before it can list its tools.
    else if (message.method === undefined) this.upstream.send(message);
    else if (!this.#loading && !this.#needsTools(message)) this.#dispatch(message);
    else if (this.#queuedBytes > LIMITS.mcpMessageBytes) {
      this.#fail(message.id, CODES.internal, "Too much is waiting for the server's tool list.");
    } else {
      this.#queue.push(message);
      this.#queuedBytes += line.length;
      this.#load();
    }
  }

  receiveOversized(ends: Buffer): void {
    const { id = null, isResult } = peek(ends);
    const reason = `The message is over the limit of ${LIMITS.mcpMessageBytes} bytes. Send less at a time.`;
    if (isResult) this.upstream.send(failure(id, CODES.internal, reason));
    else this.#fail(id, CODES.request, reason);
  }

  /** Resolves once every request so far has its answer. */
  idle(): Promise<void> {
    return new Promise((resolve) => {
      this.#onIdle = resolve;
      this.#reportIdle();
    });
  }

  /** Answers all that still waits with an error, as the server is gone. */
  close(reason: string): void {
    for (const { id } of this.#queue.splice(0)) this.#fail(id, CODES.closed, reason);
    this.upstream.failAll(CODES.closed, reason);
  }

  #needsTools({ id, method }: Request | Notification): boolean {
    if (method === "tools/list") return id !== undefined;
    return (
      this.#isStale && id !== undefined && !/^(?:initialize|ping|server\/discover)$/.test(method)
    );
  }

  #load(): Promise<void> {
    this.#loading ??= this.#fetchCatalog().then((problem) => {
      this.#loading = undefined;
      this.#queuedBytes = 0;
      for (const message of this.#queue.splice(0)) {
        if (problem && this.#needsTools(message)) this.#fail(message.id, CODES.internal, problem);
        else this.#dispatch(message);
      }
      this.#releaseHeld();
      this.#reportIdle();
    });
    return this.#loading;
  }

  /** Resolves with the problem, if there was one. */
  async #fetchCatalog(): Promise<string | undefined> {
    const { policy, name } = this.#options;
    try {
      // The list can change between two of its pages.
      for (let round = 0; round === 0 || (this.#isStale && round <= MAX_REFETCHES); round++) {
        this.#isStale = false;
        this.#catalog = new ToolCatalog(policy, name, await fetchTools(this.upstream));
      }
      return undefined;
    } catch (error) {
      this.#isStale = true;
      return `The server ${name} did not list its tools: ${(error as Error).message}`;
    }
  }

  #dispatch(message: Request | Notification): void {
    try {
      if (message.id === undefined) this.#notify(message);
      else this.#request(message);
    } catch (error) {
      this.#fail(message.id, CODES.internal, `The request cannot be checked: ${String(error)}`);
    }
  }

  #notify(message: Notification): void {
    const { method, params } = message;
    if (!method.startsWith("notifications/")) {
      this.#warn(
        "request-without-id",
        `Dropped ${JSON.stringify(method.slice(0, 80))}: it has no id.`,
      );
    } else if (method !== INITIALIZED) {
      this.upstream.send(message);
      if (method === "notifications/cancelled")
        this.upstream.forget(params?.requestId as RequestId);
    } else if (!this.#isInitialized) {
      this.#isInitialized = true;
      this.upstream.send(message);
      this.#load();
    }
  }

  #request(request: Request): void {
    const { id, method } = request;
    if (this.upstream.isPending(id)) {
      this.#fail(id, CODES.request, "Another request with this id is still running.");
    } else if (method === "initialize") {
      this.upstream.forward(request, (response) => this.#greet(response));
    } else if (method === "ping") {
      this.upstream.forward(request);
    } else if (method === "server/discover" || !this.#catalog) {
      // Newer clients then fall back to `initialize`, and so to messages that are all checked.
      this.#fail(id, CODES.method, "Method not found");
    } else {
      const route = routeRequest(request, this.#options.policy, this.#catalog);
      if ("answer" in route) {
        this.#reply(route.answer);
        return;
      }
      const { forward, rewrite } = route;
      this.upstream.forward(
        forward,
        rewrite &&
          ((answer) =>
            this.#reply(answer.result ? { id, result: rewrite(answer.result) } : answer)),
      );
    }
  }

  /** A server's instructions go to the model, so they wait until it is known to have tools there. */
  async #greet(response: Response): Promise<void> {
    const { instructions, ...rest } = response.result ?? {};
    if (!instructions) return this.#reply(response);
    this.#isGreeting = true;
    this.#notify({ method: INITIALIZED });
    await waitAtMost(INSTRUCTIONS_WAIT_MS, this.#load());
    if (!this.#catalog) {
      this.#warn(
        "instructions-withheld",
        "The server listed no tools in time, so its instructions are left out.",
      );
    }
    this.#reply(this.#catalog?.isOpen ? response : { id: response.id, result: rest });
    this.#isGreeting = false;
    this.#releaseHeld();
    this.#reportIdle();
  }

  #fromServer(message: Request | Notification): void {
    const { id, method, params } = message;
    if (method === TOOLS_CHANGED) this.#isStale = true;
    const isPlumbing = PLUMBING.has(method);
    const isEarly = this.#isGreeting || !(isPlumbing || this.#catalog);
    if (isEarly && this.#held.length < MAX_HELD_MESSAGES) {
      this.#held.push(message);
    } else if (!isPlumbing && !this.#catalog?.isOpen) {
      if (id !== undefined) this.upstream.send(failure(id, CODES.request, NO_TOOLS));
    } else if (
      method !== "notifications/resources/updated" ||
      !refuseResource(this.#options.policy, params?.uri)
    ) {
      this.#reply(message);
    }
  }

  #releaseHeld(): void {
    for (const message of this.#held.splice(0)) this.#fromServer(message);
  }

  #reportIdle(): void {
    if (this.upstream.isIdle && !this.#loading && !this.#isGreeting) this.#onIdle?.();
  }

  #reply(message: Message): void {
    this.#options.toClient(serialize(message));
  }

  #fail(id: RequestId | null | undefined, code: number, reason: string): void {
    if (id !== undefined) this.#reply(failure(id, code, reason));
  }

  #warn(code: string, message: string): void {
    this.#options.onWarning?.({ severity: "warning", code, message });
  }
}
