import { type Persona, PersonaError } from "@personakit/core";
import type { Fields } from "@personakit/host-kit";

const outOfTurns = ({ name, maxTurns }: Persona): string =>
  `${name} was stopped before it finished, at its maxTurns of ${maxTurns}.`;

/** Holds `maxTurns` in a headless Codex, for the main agent and for each subagent. */
export class ReplyCounter {
  readonly #persona: Persona;
  readonly #threads = new Map<unknown, { replies: number; open: Set<unknown>; isOver: boolean }>();

  constructor(persona: Persona) {
    this.#persona = persona;
  }

  /** Takes each notification. True once the calls of a thread's last reply have their results. */
  endsWith(method: string, { threadId, item }: Fields): boolean {
    const thread = this.#threads.get(threadId) ?? { replies: 0, open: new Set(), isOver: false };
    this.#threads.set(threadId, thread);
    if (method === "rawResponse/completed") thread.replies++;
    const { type, call_id: call } = (item ?? {}) as Fields;
    if (method !== "rawResponseItem/completed" || !call || thread.isOver) return false;
    if (String(type).endsWith("_output")) thread.open.delete(call);
    else thread.open.add(call);
    thread.isOver =
      thread.open.size === 0 && thread.replies >= (this.#persona.maxTurns ?? Infinity);
    return thread.isOver;
  }

  /** Why a hook's event must be refused, as Codex may go on until it has been stopped. */
  objectionTo({ agent_id, session_id }: Fields): string | undefined {
    return this.#threads.get(agent_id ?? session_id)?.isOver
      ? outOfTurns(this.#persona)
      : undefined;
  }

  error(): PersonaError {
    const message = `${outOfTurns(this.#persona)} Raise it, or ask for less at once.`;
    return PersonaError.of("max-turns", message, { file: this.#persona.path });
  }
}

/** Holds `maxTurns` in Codex's own interface. Hooks hear of no replies, so each call counts as one. */
export function createCallCounter(persona: Persona): (event: Fields) => string | undefined {
  const calls = new Map<unknown, number>();
  return ({ hook_event_name: event, agent_id: agent }) => {
    if (event === "UserPromptSubmit" && !agent) calls.clear();
    if (event !== "PreToolUse") return undefined;
    const count = (calls.get(agent) ?? 0) + 1;
    calls.set(agent, count);
    if (count <= (persona.maxTurns ?? Infinity)) return undefined;
    return `${outOfTurns(persona)} Make no more calls, and tell the user to send a message to go on.`;
  };
}
