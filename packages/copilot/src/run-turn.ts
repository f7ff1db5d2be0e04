import { PersonaError } from "@personakit/core";
import type { Fields, HostSession, HostTurn } from "@personakit/host-kit";
import { Calls, refusal } from "./calls.js";
import { type Connection, connect, type SessionEvent } from "./connection.js";
import { type Conversation, openConversation } from "./conversation.js";
import { limitTurns } from "./turn-limit.js";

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
  const turns = limitTurns(session.launch.policy.persona);
  const calls = new Calls(session, conversation);
  let [isHooked, isOpen] = [false, false];

  copilot.onHook(async (type, input) => {
    if (type === "subagentStart") return { additionalContext: conversation.prompt };
    if (type !== "preToolUse") return undefined;
    isHooked = true;
    try {
      await turns.admit(input.agentId);
      return isOpen ? await calls.answer(input) : refusal("The turn is over.");
    } catch (error) {
      // After an error, Copilot would run any call that needs no permission.
      return refusal(String(error));
    }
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
  async function follow(event: SessionEvent): Promise<boolean> {
    const { type, agentId, data } = event;
    const { requestId } = data;
    turns.follow(event);
    if (type === "permission.requested" && !data.resolvedByHook) {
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
