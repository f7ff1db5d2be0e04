import { type Diagnostic, formatDiagnostic, type Persona, PersonaError } from "@personakit/core";
import { Agent } from "./agent.js";
import type { ChatOptions } from "./options.js";

/** Several agents, each with its own persona and history. Different agents may run at once. */
export interface Chat {
  /** In the order that they were added. */
  readonly agents: readonly Agent[];
  /** The one that was last added or selected. */
  readonly current: Agent;
  /** Opens another agent, with an empty history, and selects it. */
  add(wanted?: string | Persona): Promise<Agent>;
  /** Selects an agent by its number, counted from 1. */
  select(number: number): Agent;
}

/**
 * Starts a chat with one agent. With no persona, it has the user's default.
 *
 * @throws PersonaError as `launchPersona` does, and when the adapter cannot run a prompt.
 */
export async function startChat(
  wanted: string | Persona | undefined,
  options: ChatOptions,
): Promise<Chat> {
  const said = new Set<string>();
  const onWarning = (warning: Diagnostic): void => {
    const text = formatDiagnostic(warning);
    if (!said.has(text)) options.onWarning?.(warning);
    said.add(text);
  };
  const open = (persona?: string | Persona) => Agent.open(persona, { ...options, onWarning });
  let current = await open(wanted);
  const agents = [current];
  return {
    agents,
    get current() {
      return current;
    },
    async add(persona) {
      current = await open(persona);
      agents.push(current);
      return current;
    },
    select(number) {
      const agent = agents[number - 1];
      if (!agent) {
        const known = agents.map((each, index) => `${index + 1} (${each.persona.name})`);
        throw PersonaError.of("unknown-agent", `Pick an agent by number: ${known.join(", ")}.`);
      }
      current = agent;
      return agent;
    },
  };
}
