import { randomUUID } from "node:crypto";
import type { JSONRPCMessage, MessageExtraInfo, Transport } from "@modelcontextprotocol/server";
import { type CallTally, createTally, type Policy } from "@personakit/core";
import { GATEWAY_INFO } from "../gateway/routes/greeting.js";
import { DISCOVER, envelopeOf } from "../protocol/eras.js";
import { CANCELLED, INITIALIZED, type RequestId } from "../protocol/messages.js";
import { type Guard, type GuardOptions, openGuard } from "./open-guard.js";

const BEFORE_HANDSHAKE = new Set(["ping", DISCOVER]);

/** A stateless server has a guard for each request, so its counts are kept with the policy. */
const countsByPolicy = new WeakMap<Policy, CallTally>();

/** A server of either SDK, before it is connected. */
interface Connectable {
  connect(transport: never): Promise<void>;
}

/** Wraps a server's transport, so that its handlers get only what the persona allows. */
export function guardServer(transport: Transport, options: GuardOptions): Transport;
/** Guards whichever transport this server is connected to, as `createMcpHandler` does unseen. */
export function guardServer<Server extends Connectable>(
  server: Server,
  options: GuardOptions,
): Server;
export function guardServer(target: Transport | Connectable, options: GuardOptions) {
  if (!("connect" in target)) return guardTransport(target, options, false);
  const connect = target.connect.bind(target);
  target.connect = (transport) => connect(guardTransport(transport, options, true) as never);
  return target;
}

function guardTransport(
  transport: Transport,
  options: GuardOptions,
  keepsSubscriptions: boolean,
): Transport {
  const counts = countsByPolicy.get(options.policy) ?? createTally();
  countsByPolicy.set(options.policy, counts);
  /** The client's open requests, each with what its transport knows of it, such as `authInfo`. */
  const running = new Map<unknown, MessageExtraInfo | undefined>();
  const ownHelloId = randomUUID();
  let latest: MessageExtraInfo | undefined;
  /** Set while the guard handles a message of the server's: the request that it belongs to. */
  let origin: { readonly relatedRequestId?: RequestId | undefined } | undefined;
  let isGreeted = false;
  let isClosed = false;

  const server: Transport = {
    start: async () => {},
    close: async () => {},
    async send(message) {
      const isClients = "method" in message && "id" in message && running.has(message.id);
      guarded.onmessage?.(message, isClients ? running.get(message.id) : latest);
    },
  };

  function fromClient(guard: Guard, message: JSONRPCMessage, extra?: MessageExtraInfo): void {
    latest = extra;
    if ("method" in message && "id" in message) {
      if (!running.has(message.id)) running.set(message.id, extra);
      if (!isGreeted && !BEFORE_HANDSHAKE.has(message.method)) {
        isGreeted = true;
        if (message.method !== "initialize" && !envelopeOf(message.params)) greet(guard);
      }
    } else if ("method" in message && message.method === CANCELLED) {
      running.delete(message.params?.requestId);
    }
    guard.fromClient(message);
  }

  /** A stateless HTTP server has a transport for each request, which sees no handshake. */
  function greet(guard: Guard): void {
    const params = { clientInfo: GATEWAY_INFO };
    guard.shareCounts(counts);
    guard.fromClient({ jsonrpc: "2.0", id: ownHelloId, method: "initialize", params });
    guard.fromClient({ jsonrpc: "2.0", method: INITIALIZED });
  }

  function toClient(message: JSONRPCMessage): void {
    if (isClosed || ("id" in message && message.id === ownHelloId)) return;
    if (!("method" in message)) running.delete(message.id);
    // Over HTTP, the guard's own questions need the stream of an open request.
    const isOwnQuestion = !origin && "method" in message && "id" in message;
    const id = isOwnQuestion ? [...running.keys()].at(-1) : origin?.relatedRequestId;
    const related = running.has(id) ? { relatedRequestId: id as RequestId } : undefined;
    transport.send(message, related).catch((error) => guarded.onerror?.(error));
  }

  const guarded: Transport = {
    get sessionId() {
      return transport.sessionId;
    },
    async start() {
      const onEnd = (): Promise<void> => guarded.close();
      const guard = await openGuard(options, {
        server,
        toClient,
        onEnd,
        counts,
        keepsSubscriptions,
      });
      const { onclose, onerror } = transport;
      transport.onmessage = (message, extra) => fromClient(guard, message, extra);
      transport.onerror = (error) => {
        onerror?.(error);
        guarded.onerror?.(error);
      };
      transport.onclose = () => {
        if (isClosed) return;
        isClosed = true;
        guard.close();
        onclose?.();
        guarded.onclose?.();
      };
      await transport.start();
    },
    async send(message, sendOptions = {}) {
      origin = sendOptions;
      try {
        server.onmessage?.(message);
      } finally {
        origin = undefined;
      }
    },
    close: async () => (isClosed ? undefined : transport.close()),
  };
  return guarded;
}
