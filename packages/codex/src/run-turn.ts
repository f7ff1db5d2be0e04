import { PersonaError } from "@personakit/core";
import type { Fields, HostSession, HostTurn } from "@personakit/host-kit";
import { hookNotLoaded } from "./hooks.js";
import { modelOf } from "./model.js";
import { setUp } from "./set-up.js";
import { ReplyCounter } from "./turn-limit.js";

/** Answers one prompt, through Codex's app server. */
export async function runTurn(session: HostSession, turn: HostTurn): Promise<void> {
  const { launch } = session;
  const counter = new ReplyCounter(launch.policy.persona);
  let isHookLive = false;
  const { server, instructions, warnings } = await setUp(session, (event) => {
    isHookLive = true;
    return counter.objectionTo(event);
  });
  if (turn.history === undefined) warnings.forEach(turn.warn);

  const { thread } = await server.call<{ thread: { id: string } }>(
    turn.history === undefined ? "thread/start" : "thread/fork",
    {
      threadId: turn.history,
      cwd: launch.cwd,
      model: modelOf(launch),
      developerInstructions: instructions,
      ephemeral: !turn.keepHistory,
      excludeTurns: true,
      experimentalRawEvents: true,
    },
  );
  const threadId = thread.id;
  turn.history = threadId;
  await server.call("turn/start", { threadId, input: [{ type: "text", text: turn.prompt }] });

  for await (const { method, params } of server.notices) {
    const isMain = params.threadId === threadId;
    if (counter.endsWith(method, params)) {
      if (isMain) throw counter.error();
    }
    if (!isMain) continue;
    const item = (params.item ?? {}) as Fields;
    if (method === "item/started" && !isHookLive) throw hookNotLoaded();
    if (method === "item/started" && item.type === "agentMessage") turn.reply.next();
    if (method === "item/agentMessage/delta") turn.reply.add(String(params.delta));
    if (method !== "turn/completed") continue;
    const { status, error } = params.turn as { status: string; error?: { message: string } };
    if (status === "completed") return;
    throw PersonaError.of("host-failed", `Codex failed. ${error?.message ?? status}`);
  }
}
