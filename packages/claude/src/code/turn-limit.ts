import type { Persona, ReportOptions } from "@personakit/core";
import type { Fields } from "./wire.js";

/** How Claude Code and the Agent SDK hold `maxTurns`. */
export const COUNTS_TURNS: ReportOptions["turns"] = {
  status: "enforced",
  reason: "Claude Code stops after that many replies to one prompt.",
};

/** What a person is told when a persona has used all its turns. */
export const outOfTurns = ({ name, maxTurns }: Persona): string =>
  `${name} was stopped before it finished, at its maxTurns of ${maxTurns}.`;

/**
 * Holds `maxTurns` in a terminal, where Claude Code ignores `--max-turns`. The result is given each
 * hook's input, and returns the answer that ends the prompt's work once the turns are used up.
 */
export function createTurnCounter(persona: Persona): (input: Fields) => Fields {
  let turns = 0;
  return ({ hook_event_name: event, agent_id: subagent }) => {
    if (event === "UserPromptSubmit") turns = 0;
    // As with the flag, a subagent's whole run is part of one turn.
    if (event !== "PostToolBatch" || subagent || ++turns < (persona.maxTurns ?? Infinity))
      return {};
    return { continue: false, stopReason: `${outOfTurns(persona)} Send a message to go on.` };
  };
}
