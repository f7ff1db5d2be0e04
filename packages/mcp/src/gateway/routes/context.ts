import type { Decision, Guard } from "@personakit/core";
import type { Fields } from "../../protocol/json.js";
import { CODES } from "../../protocol/messages.js";
import type { Client } from "../client.js";
import type { Job } from "../job.js";
import type { Server } from "../servers/server.js";
import type { ServerSet } from "../servers/server-set.js";
import type { SessionTally } from "../session-tally.js";
import type { GatewayPersona } from "../types.js";

/** A session, as the handlers of its requests see it. */
export interface Context {
  /** It can change at any `await`, so read it right before forwarding. */
  readonly persona: GatewayPersona;
  /** The session's guard for that persona. It audits each call. */
  readonly guard: Guard;
  readonly servers: ServerSet;
  readonly client: Client;
  readonly tally: SessionTally;
  /** Which server runs each task. */
  readonly tasks: Map<unknown, Server>;
  audit(tool: string, decision: Decision, input: Fields | undefined): void;
  warn(code: string, message: string): void;
}

/** Why a server's other features are refused. */
export const NO_TOOLS =
  "The persona has no tools from this server, so it gets nothing else from it.";

/** Forwards a request that is no tool call, if the persona has tools from the server. */
export function forwardIfOpen(context: Context, job: Job, server: Server, params: Fields): void {
  if (context.servers.isOpen(server)) job.forward(server.upstream, params);
  else job.fail(CODES.request, server.upstream.fault ?? NO_TOOLS);
}

/** The persona's prompt for the tools known so far. Empty if it has none. */
export function promptOf({ persona: { prompt }, servers }: Context): string {
  return (typeof prompt === "function" ? prompt(servers.hostFacts) : (prompt ?? "")).trim();
}
