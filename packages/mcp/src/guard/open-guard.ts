import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/server";
import { type CallTally, PersonaError } from "@personakit/core";
import { Sessions } from "../gateway/create-gateway.js";
import type { GatewayOptions } from "../gateway/types.js";
import { parseLine, toLine } from "../protocol/messages.js";

/** Options of `guardServer` and `guardClient`. */
export interface GuardOptions extends Omit<GatewayOptions, "servers"> {
  /** The server's name in rules, which match `mcp__NAME__tool`. */
  readonly name: string;
}

/** The client and the server that a guard connects. */
interface Sides {
  readonly server: Transport;
  toClient(message: JSONRPCMessage): void;
  onEnd(): void;
  /** Where the calls of a client without a session are counted. */
  readonly counts?: CallTally;
  readonly keepsSubscriptions?: boolean;
}

/** A gateway session with one server, whose tools keep their own names. */
export interface Guard {
  fromClient(message: JSONRPCMessage): void;
  /** Counts calls as those of a client without a session. */
  shareCounts(counts: CallTally): void;
  close(): Promise<void>;
}

/** Starts the server's transport, and rejects with a `PersonaError` if that fails. */
export async function openGuard(options: GuardOptions, sides: Sides): Promise<Guard> {
  const gateway = new Sessions(
    { ...options, servers: { [options.name]: () => sides.server } },
    sides.counts,
  );
  let fault: PersonaError | undefined;
  const session = gateway.open(
    {
      send: (line) => sides.toClient(parseLine(line)),
      onSource: () => {},
      ownNames: true,
      keepsSubscriptions: sides.keepsSubscriptions ?? false,
      onFault(code, reason) {
        fault = PersonaError.of(code, reason);
        gateway.close();
        return true;
      },
    },
    sides.onEnd,
  );
  await session.servers.started();
  if (fault) throw fault;
  return {
    // The copy keeps code in this process from changing a call after its check.
    fromClient: (message) => session.receive(toLine(message)),
    shareCounts: (counts) => session.tally.share(counts),
    close: () => gateway.close(),
  };
}
