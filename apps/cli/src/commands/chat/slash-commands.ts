import { PersonaError } from "@personakit/core";
import { didYouMean } from "@personakit/core/internal";
import { type DiscoveredPersona, listPersonas } from "@personakit/discovery";
import type { Chat } from "@personakit/runtime";
import { reportDiagnostic } from "../../report.js";
import { print, printError } from "../../terminal.js";

/** What `/persona default` leads to. */
export const NO_PERSONA = "no persona: the default model and every tool";

const HELP = `/persona             list the personas
/persona NAME        show what would change, and switch if you agree
/persona default     ${NO_PERSONA}
/add --persona NAME  open another agent, with its own history
/agents              list the agents
/agent N             talk to agent N
/help                show this list
/exit                leave (or Ctrl-D)

Anything else goes to the model. Ctrl-C stops its turn.`;

/** A slash and one word. A message may still start with a path, such as /etc/hosts. */
export const COMMAND = /^(\/[a-z-]*)(?:\s+(.*))?$/is;

function showPersonas({ current }: Chat, root: string | undefined): void {
  const { personas, diagnostics } = listPersonas({ root });
  // The list is taller than a screen, so the user's own go last, where they stay in view.
  const rank = ({ source }: DiscoveredPersona) => Number(source !== "built-in");
  for (const { persona, source } of personas.toSorted((a, b) => rank(a) - rank(b))) {
    const text = `${persona.name === current.persona.name ? "*" : " "} ${persona.name}`;
    print(` (${source})`, { text, style: "bold" });
    const about = persona.description?.replace(/\s+/g, " ").trim();
    if (about) print(`    ${about.length > 76 ? `${about.slice(0, 75)}…` : about}`);
  }
  diagnostics.forEach(reportDiagnostic);
}

function showAgents({ agents, current }: Chat): void {
  for (const [index, agent] of agents.entries()) {
    const turns = `${agent.turns} ${agent.turns === 1 ? "turn" : "turns"}`;
    print(`${agent === current ? "*" : " "} ${index + 1}  ${agent.persona.name}, ${turns}`);
  }
}

/** Carries out any command but /exit. */
export async function runCommand(chat: Chat, name: string, argument: string, root?: string) {
  const announce = () =>
    printError(`Agent ${chat.agents.indexOf(chat.current) + 1}: ${chat.current.persona.name}.`);
  const commands: Record<string, () => void | Promise<void>> = {
    "/persona": async () => {
      if (!argument) showPersonas(chat, root);
      else if (!(await chat.current.switchTo(argument)))
        printError(`Still ${chat.current.persona.name}.`);
    },
    "/add": async () => {
      const wanted = argument.replace(/^--persona(?:=|\s+)/, "");
      if (wanted.startsWith("-")) throw PersonaError.of("usage", "Write /add --persona NAME.");
      await chat.add(wanted || undefined);
      announce();
    },
    "/agents": () => showAgents(chat),
    "/agent": () => {
      chat.select(Number(argument));
      announce();
    },
    "/help": () => {
      for (const line of HELP.split("\n")) print(line);
    },
  };
  const command = commands[name];
  if (command) return command();
  const cure = didYouMean(name, [...Object.keys(commands), "/exit"]);
  throw PersonaError.of("unknown-command", `There is no command ${name}. ${cure}`);
}
