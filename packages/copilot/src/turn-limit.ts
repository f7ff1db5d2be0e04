import { EventEmitter, once } from "node:events";
import { type Persona, PersonaError } from "@personakit/core";
import type { SessionEvent } from "./connection.js";

const LONGEST_LAG_MS = 30_000;

/** Holds each agent to the persona's `maxTurns`. */
export function limitTurns({ name, maxTurns = Infinity, path }: Persona) {
  const agents = new Map<unknown, { replies: number; announced: number; hooked: number }>();
  const news = new EventEmitter().setMaxListeners(0);

  function countsOf(agentId: unknown) {
    const counts = agents.get(agentId) ?? { replies: 0, announced: 0, hooked: 0 };
    agents.set(agentId, counts);
    return counts;
  }

  function check(agentId: unknown): void {
    if (countsOf(agentId).replies <= maxTurns) return;
    const message = `${name} was stopped before it finished, at its maxTurns of ${maxTurns}. Raise it, or ask for less at once.`;
    throw PersonaError.of("max-turns", message, { file: path });
  }

  return {
    /** Throws if the event starts one reply too many. */
    follow({ type, agentId, data }: SessionEvent): void {
      if (type === "assistant.turn_start") countsOf(agentId).replies += 1;
      if (type === "hook.start" && data.hookType === "preToolUse")
        countsOf(agentId).announced += (data.input as { toolCalls: unknown[] }).toolCalls.length;
      news.emit("event");
      check(agentId);
    },

    /** Rejects a call past the limit. A subagent's events lag behind its hooks, so it waits for them. */
    async admit(agentId: unknown): Promise<void> {
      if (!agentId || maxTurns === Infinity) return;
      const counts = countsOf(agentId);
      const place = ++counts.hooked;
      const signal = AbortSignal.timeout(LONGEST_LAG_MS);
      while (counts.announced < place) await once(news, "event", { signal });
      check(agentId);
    },
  };
}
