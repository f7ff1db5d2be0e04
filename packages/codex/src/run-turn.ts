import { type Launch, PersonaError } from "@personakit/core";
import type { Fields, HostSession, HostTurn } from "@personakit/host-kit";
import type { AppServer } from "./app-server.js";
import { hookNotLoaded, hookUnanswered, isOurs } from "./hooks.js";
import { setUp } from "./set-up.js";
import { ReplyCounter } from "./turn-limit.js";

const SUBAGENT_STOPPED = "A subagent was stopped at maxTurns, before it had finished.";

/** Answers one prompt, through Codex's app server. */
export async function runTurn(session: HostSession, turn: HostTurn): Promise<void> {
  const counter = new ReplyCounter(session.launch.policy.persona);
  // A thread that Codex resumes would keep the earlier persona's prompt, so we keep its items.
  const history = [...((turn.history ?? []) as Fields[])];
  const isFirst = history.length === 0;
  turn.history = history;
  const hook = { heard: 0, ran: 0 };
  const watch = (event: Fields) => {
    hook.heard++;
    return counter.objectionTo(event);
  };
  const more = {
    // The key must not replace the user's saved login.
    cli_auth_credentials_store: session.launch.env.CODEX_API_KEY ? "ephemeral" : undefined,
  };
  const { server, instructions, warnings } = await setUp(session, watch, { more });
  if (isFirst) warnings.forEach(turn.warn);

  await logIn(server, session.launch);
  const threadId = await startThread(server, session.launch.cwd, instructions);
  if (!isFirst) await server.call("thread/inject_items", { threadId, items: history });
  const started = await server.call<{ turn: { id: string } }>("turn/start", {
    threadId,
    input: [{ type: "text", text: turn.prompt }],
  });
  history.push({
    type: "message",
    role: "user",
    content: [{ type: "input_text", text: turn.prompt }],
  });

  let hasStarted = false;
  for await (const { method, params } of server.notices) {
    const isMain = params.threadId === threadId;
    hasStarted ||= method === "turn/started";
    if (!hasStarted) continue;
    if (method === "hook/completed" && isOurs(params.run as Fields) && ++hook.ran > hook.heard)
      throw hookUnanswered();
    if (counter.endsWith(method, params)) {
      if (isMain) throw counter.error();
      // Codex tells nobody of an interrupt, so the main agent would wait until its timeout.
      const input = [{ type: "text", text: SUBAGENT_STOPPED }];
      server
        .call("turn/interrupt", params)
        .then(() => server.call("turn/steer", { threadId, expectedTurnId: started.turn.id, input }))
        // Either turn may have ended by itself.
        .catch(() => {});
    }
    if (!isMain) continue;
    const item = (params.item ?? {}) as Fields;
    if (/^(?:item\/started|turn\/completed)$/.test(method) && hook.heard === 0)
      throw hookNotLoaded();
    if (method === "rawResponseItem/completed" && !isContext(item)) history.push(item);
    if (method === "item/started" && item.type === "agentMessage") turn.reply.next();
    if (method === "item/agentMessage/delta") turn.reply.add(String(params.delta));
    if (method !== "turn/completed") continue;
    const { status, error } = params.turn as { status: string; error?: { message: string } };
    if (status === "completed") return;
    throw PersonaError.of("host-failed", `Codex failed. ${error?.message ?? status}`);
  }
}

/** As `codex exec` does, this takes a key in CODEX_API_KEY for one run. */
async function logIn(server: AppServer, { env }: Launch): Promise<void> {
  if (env.CODEX_API_KEY)
    return server.call("account/login/start", { type: "apiKey", apiKey: env.CODEX_API_KEY });
  const { account, requiresOpenaiAuth } = await server.call<Fields>("account/read");
  if (account || !requiresOpenaiAuth) return;
  const message = "Codex is not logged in. Run `codex login`, or set CODEX_API_KEY.";
  throw PersonaError.of("not-logged-in", message);
}

/** What Codex tells the model of its setup, anew in each thread. */
const isContext = ({ role }: Fields): boolean => role !== undefined && role !== "assistant";

async function startThread(server: AppServer, cwd: string, instructions: string): Promise<string> {
  const { thread } = await server.call<{ thread: { id: string } }>("thread/start", {
    cwd,
    developerInstructions: instructions,
    ephemeral: true,
    experimentalRawEvents: true,
  });
  return thread.id;
}
