import type { Transport } from "@modelcontextprotocol/server";
import { type Guard, type GuardOptions, openGuard } from "./open-guard.js";

/** Wraps a client's transport, so that only what the persona allows leaves the process. */
export function guardClient(transport: Transport, options: GuardOptions): Transport {
  let guard: Guard | undefined;
  const guarded: Transport = {
    async start() {
      const { onerror } = transport;
      transport.onerror = (error) => {
        onerror?.(error);
        guarded.onerror?.(error);
      };
      guard = await openGuard(options, {
        server: transport,
        toClient: (message) => guarded.onmessage?.(message),
        onEnd: () => guarded.onclose?.(),
      });
    },
    async send(message) {
      if (!guard) throw new Error("The guarded transport has not been started.");
      guard.fromClient(message);
    },
    close: () => (guard ?? transport).close(),
  };
  return guarded;
}
