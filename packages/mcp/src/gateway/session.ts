import type { Readable } from "node:stream";
import {
  type CallTally,
  createGuard,
  type Decision,
  type Guard,
  LIMITS,
  type Policy,
} from "@personakit/core";
import type { Fields } from "../protocol/json.js";
import {
  CANCELLED,
  CODES,
  failure,
  INITIALIZED,
  type Notification,
  parseMessage,
  type Send,
} from "../protocol/messages.js";
import { peek } from "../protocol/peek.js";
import type { Receiver } from "../stdio/line-reader.js";
import { Client } from "./client.js";
import { Dispatcher } from "./dispatcher.js";
import { lateLog } from "./late-log.js";
import { type Context, NO_TOOLS } from "./routes/context.js";
import { mergeCapabilities } from "./routes/greeting.js";
import { ServerTraffic } from "./server-traffic.js";
import type { Server } from "./servers/server.js";
import { ServerSet } from "./servers/server-set.js";
import { SessionTally } from "./session-tally.js";
import type { GatewayOptions, GatewayPersona } from "./types.js";

/** How a session reaches its client. It knows nothing else of how messages travel. */
export interface Wire {
  readonly send: Send;
  /** Takes a server's output, to pause it while the client is slow. */
  onSource(source: Readable): void;
  /** Leaves the names of a lone server exactly as they are. */
  readonly ownNames?: boolean;
  /** Whether whoever is behind `send` serves a modern client's subscriptions itself. */
  readonly keepsSubscriptions?: boolean;
  /** Hears of the end of a server. It returns true to stand in for the warning. */
  onFault?(code: string, reason: string, hasRun: boolean): boolean;
}

/** One client, its own connections to the servers, and the persona between them. */
export class Session implements Context, Receiver {
  readonly keepsNoLine = true;
  persona: GatewayPersona;
  guard: Guard;
  readonly client: Client;
  readonly servers: ServerSet;
  readonly tasks = new Map<unknown, Server>();
  readonly tally = new SessionTally();
  readonly #options: GatewayOptions;
  readonly #wire: Wire;
  readonly #dispatcher: Dispatcher;
  readonly #traffic = new ServerTraffic(this, (message) => this.#tell(message));
  readonly #warned = new Set<string>();
  /** The lists that the client was told of. Undefined until the servers have been greeted. */
  #features: string[] | undefined;

  constructor(options: GatewayOptions, persona: GatewayPersona, wire: Wire, counts: CallTally) {
    this.#options = options;
    this.#wire = wire;
    this.#dispatcher = new Dispatcher(this, {
      modernCounts: counts,
      onGreeted: () => this.#onGreeted(),
      onReady: () => this.#traffic.start(),
    });
    this.persona = persona;
    this.guard = this.#guardFor(persona.policy);
    this.client = new Client(wire.send, (upstream) => {
      if (this.servers.open.some((server) => server.upstream === upstream)) return;
      throw new Error(upstream.fault ?? NO_TOOLS);
    });
    this.servers = new ServerSet(
      { ...options, ...persona },
      {
        onSource: wire.onSource,
        onMessage: (server, message) => this.#traffic.receive(server, message),
        onTools: (server) => this.#onTools(server),
        onFault: (server, code, reason) => {
          this.#traffic.withdraw(server);
          this.client.loseServer(server.upstream, reason);
          if (!wire.onFault?.(code, reason, !!server.greeting)) this.warn(code, reason);
        },
        warn: (code, message) => this.warn(code, message),
      },
      wire.ownNames,
    );
  }

  /** Takes one message from the client. */
  receive(line: Buffer): void {
    // Parsing frees a large line.
    const { length } = line;
    this.accept(parseMessage(line), length);
  }

  /** Takes a message that is already parsed, and that nobody else will change. */
  accept(message: ReturnType<typeof parseMessage>, bytes: number): void {
    if ("invalid" in message) this.client.send(message.invalid);
    else if (message.method === undefined) this.client.settle(message);
    else if (message.id === undefined) this.#notify(message);
    else this.#dispatcher.receive(message, bytes);
  }

  receiveOversized(ends: Buffer): void {
    const { id = null, isResult } = peek(ends);
    const reason = `The message is over the limit of ${LIMITS.mcpMessageBytes} bytes. Send less at a time.`;
    if (isResult) this.client.settle(failure(id, CODES.internal, reason));
    else this.client.send(failure(id, CODES.request, reason));
  }

  setPersona(persona: GatewayPersona): void {
    if (persona.policy !== this.persona.policy) this.guard = this.#guardFor(persona.policy);
    this.persona = persona;
    if (!this.#features) return;
    this.#review();
    this.#announce();
  }

  audit(tool: string, { verdict, rule, reason }: Decision, input: Fields | undefined): void {
    this.#options.onAudit?.({
      persona: this.persona.policy.persona.name,
      tool,
      verdict: verdict === "allow" ? "allow" : "deny",
      rule,
      reason,
      input,
    });
  }

  warn(code: string, message: string): void {
    this.#options.onWarning?.({ severity: "warning", code, message });
  }

  /** Stops the servers, and answers all that still waits with an error. */
  async close(): Promise<void> {
    this.#dispatcher.subscriptions.close();
    await this.servers.stop();
    this.client.close(this.servers.only?.upstream.fault ?? "The gateway is closing.");
  }

  #guardFor(policy: Policy): Guard {
    const log = policy.log && lateLog(policy.log);
    return createGuard(log ? { ...policy, log } : policy, {
      // The client's own prompts remain, and a server has folders of its own.
      attended: true,
      tally: this.tally,
      veto: (call) => this.servers.veto(call),
      onDecision:
        this.#options.onAudit &&
        ((record) => this.audit(record.call.tool, record, record.call.input)),
    });
  }

  #review(): void {
    this.servers.review(this.guard);
    for (const diagnostic of this.servers.conditions.diagnostics) {
      if (this.#warned.has(diagnostic.message)) continue;
      this.#warned.add(diagnostic.message);
      this.#options.onWarning?.({ ...diagnostic, severity: "warning" });
    }
  }

  #onGreeted(): void {
    this.#review();
    const capabilities = mergeCapabilities(this.servers.all);
    this.#features = ["tools", "prompts", "resources"].filter((feature) => capabilities[feature]);
  }

  /** Sends a notification to the client, as its era has it. */
  #tell(message: Notification): void {
    const isFiltered = this.client.era === "modern" && !this.#wire.keepsSubscriptions;
    if (isFiltered && this.#dispatcher.subscriptions.publish(message)) return;
    this.client.notify(message);
  }

  #notify(message: Notification): void {
    const { method, params } = message;
    if (method === CANCELLED) this.client.job(params?.requestId)?.cancel(params?.reason);
    else if (method === "notifications/progress") this.#traffic.progress(message);
    else if (method === INITIALIZED) this.#dispatcher.initialized();
    else if (method === "notifications/roots/list_changed") {
      for (const server of this.servers.all) if (server.greeting) server.upstream.send({ method });
    } else if (!method.startsWith("notifications/")) {
      const shown = JSON.stringify(method.slice(0, 80));
      this.warn("request-without-id", `Dropped ${shown}: it has no id.`);
    } else if (this.servers.only) this.servers.open[0]?.upstream.send(message);
  }

  #onTools(server: Server): void {
    const { isLate } = server;
    server.isLate = false;
    if (!this.#features) return;
    const wasOpen = this.servers.isOpen(server);
    this.#review();
    if (isLate || wasOpen !== this.servers.isOpen(server)) this.#announce();
    this.#traffic.release(server);
  }

  #announce(): void {
    for (const feature of this.#features ?? []) {
      this.#tell({ method: `notifications/${feature}/list_changed` });
    }
  }
}
