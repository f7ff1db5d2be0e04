import { DISCOVER, LISTEN, metaOf } from "../../protocol/eras.js";
import {
  CANCELLED,
  type Notification,
  type Request,
  type RequestId,
  type Response,
} from "../../protocol/messages.js";

/** Waits for the answer to one request. */
export interface Waiter {
  answer(response: Response): void;
  /** Is offered the answer as unparsed bytes first, and says whether it took them. */
  relay?(line: Buffer): boolean;
}

/** How long a request may go without a sign of life, and what happens then. */
export interface SilenceLimit {
  readonly ms: number;
  /** Whether the gateway has stopped reading the server, whose silence then means nothing. */
  isPaused(): boolean;
  onSilent(id: RequestId, method: string): void;
}

interface Entry {
  readonly waiter: Waiter;
  readonly method: string;
  readonly progressToken: unknown;
  silentSweeps: number;
}

/** Silence is counted in periodic sweeps: no call needs a timer, and time asleep does not count. */
const SWEEPS_PER_LIMIT = 10;
const MAX_INTERVAL_MS = 2 ** 31 - 1;
/** The first two start a session, and the others block for as long as they are wanted. */
const UNLIMITED = new Set(["initialize", DISCOVER, LISTEN, "tasks/result", "events/stream"]);

/** The requests that one server has yet to answer, and how long each has been silent. */
export class Pending {
  readonly #limit: SilenceLimit;
  readonly #entries = new Map<RequestId, Entry>();
  /** The server's open requests to the client. MCP ties none to a call, so each pauses every timeout. */
  readonly #questions = new Set<unknown>();
  #timer: NodeJS.Timeout | undefined;

  constructor(limit: SilenceLimit) {
    this.#limit = limit;
  }

  get ids(): RequestId[] {
    return [...this.#entries.keys()];
  }

  add({ id, method, params }: Request, waiter: Waiter): void {
    const { progressToken } = metaOf(params);
    this.#entries.set(id, { waiter, method, progressToken, silentSweeps: 0 });
    this.#timer ??= setInterval(
      () => this.#sweep(),
      Math.min(this.#limit.ms / SWEEPS_PER_LIMIT, MAX_INTERVAL_MS),
    ).unref();
  }

  waiter(id: RequestId): Waiter | undefined {
    return this.#entries.get(id)?.waiter;
  }

  delete(id: RequestId): void {
    this.#entries.delete(id);
  }

  /** Takes a message of the server's as a sign of life for the requests that it concerns. */
  hear({ id, method, params }: Request | Notification): void {
    if (id !== undefined && method !== "ping") {
      this.#questions.add(id);
      this.#restart();
    } else if (method === CANCELLED) this.settleQuestion(params?.requestId);
    else if (method === "notifications/progress" && params?.progressToken !== undefined) {
      this.#restart(params.progressToken);
    }
  }

  /** Notes that the server no longer waits for the answer to a request of its own. */
  settleQuestion(id: unknown): void {
    this.#questions.delete(id);
  }

  /** Forgets the questions of a server that is gone. */
  dropQuestions(): void {
    this.#questions.clear();
  }

  /** Starts the count again for the request with this token, or for all. */
  #restart(token?: unknown): void {
    for (const entry of this.#entries.values()) {
      if (token === undefined || entry.progressToken === token) entry.silentSweeps = 0;
    }
  }

  #sweep(): void {
    if (this.#entries.size === 0) {
      clearInterval(this.#timer);
      this.#timer = undefined;
    } else if (this.#questions.size > 0 || this.#limit.isPaused()) this.#restart();
    else {
      for (const [id, entry] of this.#entries) {
        if (UNLIMITED.has(entry.method) || ++entry.silentSweeps <= SWEEPS_PER_LIMIT) continue;
        this.#limit.onSilent(id, entry.method);
      }
    }
  }
}
