import type { Readable } from "node:stream";
import {
  createGuard,
  createTally,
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
import type { Job } from "./job.js";
import { lateLog } from "./late-log.js";
import type { Context } from "./routes/context.js";
import { greetingOf, greetServers, helloOf } from "./routes/greeting.js";
import { route } from "./routes/route.js";
import { ServerTraffic } from "./server-traffic.js";
import type { Server } from "./servers/server.js";
import { ServerSet } from "./servers/server-set.js";
import type { GatewayOptions, GatewayPersona } from "./types.js";

/** How a session reaches its client. It knows nothing else of how messages travel. */
export interface Wire {
  readonly send: Send;
  /** Takes a server's output, to pause it while the client is slow. */
  onSource(source: Readable): void;
  /** Leaves the names of a lone server exactly as they are. */
  readonly ownNames?: boolean;
  /** Takes the end of a server, in place of a warning. */
  onFault?(code: string, reason: string): void;
}

/** One client, its own connections to the servers, and the persona between them. */
export class Session implements Context, Receiver {
  persona: GatewayPersona;
  guard: Guard;
  readonly client: Client;
  readonly servers: ServerSet;
  readonly tasks = new Map<unknown, Server>();
  readonly #options: GatewayOptions;
  readonly #traffic = new ServerTraffic(this);
  /** It outlasts a change of persona, so that changing back starts no count anew. */
  readonly #tally = createTally();
  readonly #warned = new Set<string>();
  #greeting: Promise<void> | undefined;
  /** The lists that the client was told of. Undefined until it has the answer to `initialize`. */
  #features: string[] | undefined;

  constructor(options: GatewayOptions, persona: GatewayPersona, wire: Wire) {
    this.#options = options;
    this.persona = persona;
    this.guard = this.#guardFor(persona.policy);
    this.client = new Client(wire.send);
    this.servers = new ServerSet(
      { ...options, ...persona },
      {
        onSource: wire.onSource,
        onMessage: (server, message) => this.#traffic.receive(server, message),
        onTools: (server) => this.#onTools(server),
        onFault: (server, code, reason) => {
          this.#traffic.withdraw(server);
          if (wire.onFault) return wire.onFault(code, reason);
          this.warn(code, reason);
          this.#announce();
        },
        warn: (code, message) => this.warn(code, message),
      },
      wire.ownNames,
    );
  }

  /** Takes one message from the client. */
  receive(line: Buffer): void {
    const message = parseMessage(line);
    if ("invalid" in message) this.client.send(message.invalid);
    else if (message.method === undefined) this.client.settle(message);
    else if (message.id === undefined) this.#notify(message);
    else {
      const job = this.client.begin(message, line.length);
      if (job) this.#run(job);
    }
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
    await this.servers.stop();
    this.client.close(this.servers.only?.upstream.fault ?? "The gateway is closing.");
  }

  #guardFor(policy: Policy): Guard {
    const log = policy.log && lateLog(policy.log);
    return createGuard(log ? { ...policy, log } : policy, {
      // The client's own prompts remain, and a server has folders of its own.
      attended: true,
      tally: this.#tally,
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

  #run(job: Job): void {
    try {
      this.#handle(job)?.catch((error) => failWith(job, error));
    } catch (error) {
      failWith(job, error);
    }
  }

  #handle(job: Job): Promise<void> | undefined {
    const { method } = job;
    if (method === "ping") job.answer({ result: {} });
    // Newer clients then fall back to `initialize`, and so to messages that are all checked.
    else if (method === "server/discover") job.fail(CODES.method, "Method not found");
    else if (method === "initialize" && !this.#greeting) {
      this.#greeting = this.#greet(job);
      return this.#greeting;
    } else if (method === "initialize" || !this.#greeting) {
      job.fail(CODES.request, "A session starts with one initialize request.");
    } else if (this.#features) return route(this, job);
    else return this.#greeting.then(() => route(this, job));
    return undefined;
  }

  async #greet(job: Job): Promise<void> {
    const hello = helloOf(job.params);
    this.client.capabilities = hello.capabilities;
    await greetServers(this.servers, hello);
    this.#review();
    const result = greetingOf(this, hello.protocolVersion);
    const capabilities = result.capabilities as Fields;
    this.#features = ["tools", "prompts", "resources"].filter((feature) => capabilities[feature]);
    job.answer({ result });
  }

  #notify(message: Notification): void {
    const { method, params } = message;
    if (method === CANCELLED) this.client.job(params?.requestId)?.cancel(params?.reason);
    else if (method === "notifications/progress") this.#traffic.progress(message);
    else if (method === INITIALIZED) this.#greeting?.then(() => this.#traffic.start(), ignore);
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
      this.client.send({ method: `notifications/${feature}/list_changed` });
    }
  }
}

function failWith(job: Job, error: unknown): void {
  job.fail(CODES.internal, `The request was not carried out: ${String(error)}`);
}

/** The client has had this error as its answer. */
function ignore(): void {}
