import { PersonaError } from "@personakit/core";
import type { Fields, HostSession, HostTurn } from "@personakit/host-kit";
import { Calls, refusal } from "./calls.js";
import { type Connection, connect, type SessionEvent } from "./connection.js";
import { type Conversation, openConversation } from "./conversation.js";

/** Answers one prompt in a headless Copilot. */
export async function runTurn(session: HostSession, turn: HostTurn): Promise<void> {
  const copilot = await connect(session);
  const conversation = await openConversation(session, copilot.request, turn);
  try {
    await answerPrompt(session, turn, copilot, conversation);
  } finally {
    // A Copilot that has gone cannot be asked, and the turn's own error matters more.
    for (const method of ["abort", turn.keepHistory ? "detach" : "delete"])
      await conversation.request(method).catch(() => {});
  }
}

async function answerPrompt(
  session: HostSession,
  turn: HostTurn,
  copilot: Connection,
  conversation: Conversation,
): Promise<void> {
  const { request } = conversation;
  const { name, maxTurns = Infinity, path } = session.launch.policy.persona;
  const replies = new Map<string | undefined, number>();
  const calls = new Calls(session, conversation);
  let [isHooked, isOpen] = [false, false];

  copilot.onHook(async (type, input) => {
    if (type === "subagentStart") return { additionalContext: conversation.prompt };
    if (type !== "preToolUse") return undefined;
    isHooked = true;
    if (!isOpen) return refusal("The turn is over.");
    // After an error, Copilot would run any call that needs no permission.
    return calls.answer(input).catch((error) => refusal(String(error)));
  });
  await request("tools.execute", { name: "list_bash", arguments: {} });
  if (!isHooked) {
    const message =
      "GitHub Copilot does not call the persona's hook, so nothing was run. Check whether your settings or your organization's switch hooks off.";
    throw PersonaError.of("hooks-disabled", message);
  }

  /** Copilot stays busy while any command runs, which for a server is for ever. */
  async function onlyServersRun(): Promise<boolean> {
    const { tasks } = await request<{ tasks: Fields[] }>("tasks.list");
    const running = tasks.filter(({ status }) => status === "running");
    return running.length > 0 && running.every(({ command }) => calls.background.has(command));
  }

  /** Resolves to true once the prompt is answered. */
  async function follow({ type, agentId, data }: SessionEvent): Promise<boolean> {
    const { requestId } = data;
    if (type === "assistant.turn_start") {
      const count = (replies.get(agentId) ?? 0) + 1;
      replies.set(agentId, count);
      if (count > maxTurns) {
        const message = `${name} was stopped before it finished, at its maxTurns of ${maxTurns}. Raise it, or ask for less at once.`;
        throw PersonaError.of("max-turns", message, { file: path });
      }
    } else if (type === "permission.requested" && !data.resolvedByHook) {
      const result = await calls.permit(data.permissionRequest as Fields);
      await request("permissions.handlePendingPermissionRequest", { requestId, result });
    } else if (type === "external_tool.requested") {
      const input = (data.arguments ?? {}) as Fields;
      const { text, isError } = await session.callTool(String(data.toolName), input);
      const result = { textResultForLlm: text, resultType: isError ? "failure" : "success" };
      await request("tools.handlePendingToolCall", { requestId, result });
    }
    if (agentId) return false;
    if (type === "assistant.message_start") turn.reply.next();
    if (type === "assistant.idle") return onlyServersRun();
    if (type === "assistant.message_delta") turn.reply.add(String(data.deltaContent));
    if (type === "session.error")
      throw PersonaError.of("host-failed", `GitHub Copilot failed: ${data.message}`);
    return type === "session.idle";
  }

  const answered = new Promise<void>((resolve, reject) => {
    copilot.onEvent((event) => {
      if (isOpen) follow(event).then((isDone) => isDone && resolve(), reject);
    });
  });
  isOpen = true;
  if (turn.keepHistory) turn.history = conversation.id;
  const sent = request("send", { prompt: turn.prompt });
  await Promise.race([Promise.all([sent, answered]), copilot.ended]).finally(() => {
    isOpen = false;
  });
}
