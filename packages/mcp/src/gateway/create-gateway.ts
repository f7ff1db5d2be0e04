import { type Readable, Writable } from "node:stream";
import type { Transport } from "@modelcontextprotocol/server";
import { type CallTally, createTally, PersonaError } from "@personakit/core";
import { limitDepth } from "../protocol/limit-depth.js";
import { parseLine, toLine } from "../protocol/messages.js";
import { pacedSender } from "../stdio/back-pressure.js";
import { waitAtMost } from "../wait.js";
import { prefixOf } from "./names.js";
import { GATEWAY_INFO, helloOf } from "./routes/greeting.js";
import { ANSWER_TIMEOUT_MS } from "./servers/lists.js";
import { assertCallTimeout } from "./servers/settings.js";
import { Session, type Wire } from "./session.js";
import { assertServerName } from "./tool-catalog.js";
import type { Gateway, GatewayOptions, GatewayPersona, ToolReport } from "./types.js";

/** Puts one persona over many MCP servers. Nothing starts until a client connects. */
export function createGateway(options: GatewayOptions): Gateway {
  return new Sessions(options);
}

/** A gateway's live sessions, and the persona that they share. */
export class Sessions implements Gateway {
  readonly #options: GatewayOptions;
  readonly #counts: CallTally;
  /** Each with the way to hang up on its client. */
  readonly #live = new Map<Session, () => unknown>();
  #persona: GatewayPersona;
  #isClosed = false;

  /** @param counts Where the calls of clients without a session are counted. */
  constructor(options: GatewayOptions, counts: CallTally = createTally()) {
    this.#counts = counts;
    const names = Object.keys(options.servers);
    for (const name of names) assertServerName(name);
    if (new Set(names.map(prefixOf)).size < names.length) {
      throw PersonaError.of("server-name", "Two servers' names shorten to the same. Rename one.");
    }
    for (const source of Object.values(options.servers)) assertCallTimeout(source, options);
    this.#options = options;
    this.#persona = { policy: options.policy, prompt: options.prompt };
  }

  open(wire: Wire, hangUp: () => unknown): Session {
    if (this.#isClosed) throw PersonaError.of("gateway-closed", "The gateway has been closed.");
    const session = new Session(this.#options, this.#persona, wire, this.#counts);
    this.#live.set(session, hangUp);
    return session;
  }

  async end(session: Session): Promise<void> {
    await session.close();
    const hangUp = this.#live.get(session);
    this.#live.delete(session);
    await hangUp?.();
  }

  async connect(transport: Transport): Promise<void> {
    const sources: Readable[] = [];
    const output = new Writable({
      decodeStrings: false,
      write: (line, _, done) => {
        Promise.resolve()
          .then(() => transport.send(parseLine(line)))
          .then(() => done(), done);
      },
    });
    const send = limitDepth(pacedSender(output, sources), (...warning) => session.warn(...warning));
    const session: Session = this.open({ send, onSource: (source) => sources.push(source) }, () =>
      transport.close().catch(() => {}),
    );
    const end = (): Promise<void> => this.end(session);
    output.on("error", end);
    const { onclose } = transport;
    transport.onclose = () => {
      output.destroy();
      onclose?.();
      end();
    };
    // The copy also keeps a client in this process from changing a call after its check.
    transport.onmessage = (message) => session.receive(toLine(message));
    await transport.start().catch(async (error) => {
      await end();
      throw error;
    });
  }

  setPersona({ policy, prompt }: GatewayPersona): void {
    this.#persona = { policy, prompt };
    for (const session of this.#live.keys()) session.setPersona(this.#persona);
  }

  async tools(): Promise<ToolReport> {
    const ignore = (): void => {};
    const session = this.open({ send: ignore, onSource: ignore, onFault: () => true }, ignore);
    const { servers } = session;
    try {
      const hello = { era: "modern", params: helloOf({ clientInfo: GATEWAY_INFO }) } as const;
      const errors = await Promise.all(
        servers.all.map(async (server) => {
          await waitAtMost(ANSWER_TIMEOUT_MS, server.greet(hello));
          const message = server.upstream.fault ?? (await server.loadTools());
          return message ? [{ server: server.name, message }] : [];
        }),
      );
      servers.review(session.guard);
      const { diagnostics } = servers.conditions;
      return { tools: servers.report(session.guard), diagnostics, errors: errors.flat() };
    } finally {
      await this.end(session);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#live.keys()].map((session) => this.end(session)));
  }
}
