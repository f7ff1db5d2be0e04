import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { PersonaError } from "@personakit/core";
import type { HostSession, HostTurn } from "@personakit/host-kit";
import { modelOf } from "./model.js";
import { AGENT } from "./plugin.js";
import { type Server, startServer } from "./server.js";

/** The fields that we use of the server's events. */
interface ServerEvent {
  readonly type: string;
  readonly data: {
    readonly sessionID?: string;
    readonly delta?: string;
    readonly reason?: string;
    readonly error?: { readonly message: string };
    readonly form?: { readonly id: string; readonly sessionID: string };
  };
}

/** Answers one prompt. The history is the id of a session in OpenCode's own store. */
export async function runTurn(session: HostSession, turn: HostTurn): Promise<void> {
  const { launch } = session;
  const server = await startServer(session, false);
  const id = await openSession(server, session, turn.history);
  if (turn.keepHistory) turn.history = id;
  try {
    const events = await server.request("GET", "event");
    await server.request("POST", `session/${id}/prompt`, { text: turn.prompt });
    const failure = await follow(server, events, id, turn);
    if (server.state.stop) {
      const message = `${server.state.stop} Raise it, or ask for less at once.`;
      throw PersonaError.of("max-turns", message, { file: launch.policy.persona.path });
    }
    if (failure) throw PersonaError.of("host-failed", `OpenCode failed. ${failure}`);
  } finally {
    // A server that has stopped cannot be asked to.
    if (!turn.keepHistory) await server.request("DELETE", `session/${id}`).catch(() => {});
  }
}

/** A fork leaves the earlier turn's history as it was, so that it can be carried on from again. */
async function openSession({ request }: Server, { launch }: HostSession, earlier: unknown) {
  const model = modelOf(launch);
  // With a title, OpenCode does not send the prompt to a second model to get one.
  const title = launch.policy.persona.name;
  const response = earlier
    ? await request("POST", `session/${encodeURIComponent(String(earlier))}/fork`, {})
    : await request("POST", "session", {
        title,
        agent: AGENT,
        location: { directory: launch.cwd },
      });
  const { id } = ((await response.json()) as { data: { id: string } }).data;
  if (model) await request("POST", `session/${id}/model`, { model });
  return id;
}

/** Passes on the session's text until its work ends, and returns why if it failed. */
async function follow(server: Server, events: Response, id: string, { reply }: HostTurn) {
  const input = Readable.fromWeb(events.body as never);
  try {
    for await (const line of createInterface({ input })) {
      if (!line.startsWith("data:")) continue;
      const { type, data }: ServerEvent = JSON.parse(line.slice("data:".length));
      if (type === "form.created") {
        const path = `session/${data.form?.sessionID}/form/${data.form?.id}`;
        await server.request("DELETE", `${path}?message=Nobody+is+there+to+answer.`);
      }
      if (data?.sessionID !== id) continue;
      if (type === "session.step.started") reply.next();
      if (type === "session.text.delta") reply.add(data.delta ?? "");
      if (type === "session.execution.succeeded") return undefined;
      if (type === "session.execution.failed") return data.error?.message ?? type;
      if (type === "session.execution.interrupted") return `It was interrupted: ${data.reason}.`;
    }
  } catch (error) {
    return `Its server stopped answering: ${String(error)}.`;
  } finally {
    input.destroy();
  }
  return "Its server ended early.";
}
