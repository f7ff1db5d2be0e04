import { fileURLToPath } from "node:url";
import type { HostSession } from "@personakit/host-kit";
import { callerToolOf, type HostTool, nameOf } from "./calls.js";
import { type ModelRef, modelOf } from "./model.js";
import { AGENT } from "./plugin.js";
import { readInstructions } from "./project.js";

interface PromptEvent {
  readonly sessionID: string;
  readonly skills: readonly { readonly id: string; readonly path: string }[];
  /** The URLs of the files that the person attached. */
  readonly files: readonly string[];
}

interface RequestEvent {
  readonly kind: string;
  readonly sessionID: string;
  readonly agent: string;
  readonly model: ModelRef;
  readonly tools: readonly HostTool[];
  readonly servers: readonly string[];
  /** The instruction files in the conversation. */
  readonly inlined: readonly string[];
}

/** OpenCode tells the model to end its reply, and to be woken by a background command. */
const NO_WAKING =
  "Nothing resumes you after your final reply, whatever a tool says. Use the background only for servers, and run a command whose result you need in the foreground, with a long enough timeout.";

/** The answers to the plugin's events about prompts, and about what the model is sent. */
export function requestHooks(session: HostSession, isAttended: boolean) {
  const { launch, callerTools } = session;
  const { policy } = launch;
  const { persona } = policy;
  const replaces = persona.promptMode !== "append";
  const instructions = readInstructions(launch);
  if (!isAttended && session.offers("shell")) instructions.push(NO_WAKING);
  const isUnreadable = (path: string) => policy.checkPath(path, "read").verdict !== "allow";
  // Rendered once for each model, so that a provider's cache of it stays valid.
  const prompts = new Map<string, string>();
  /** For each session, a subagent's too, the replies with tool calls since its last prompt. */
  const replies = new Map<string, Set<string>>();
  const state: { stop?: string } = {};
  let skills: string[] = [];

  const isOffered = (tool: HostTool): boolean =>
    (isAttended || tool.id !== "question") &&
    session.offers(callerToolOf(session, tool)?.name ?? nameOf(tool));
  const isOutOfTurns = (sessionID: string): boolean =>
    (replies.get(sessionID)?.size ?? 0) >= (persona.maxTurns ?? Infinity);

  const hooks = {
    start: () => ({
      agent: {
        name: persona.name,
        mode: "primary",
        model: modelOf(launch),
        // With a prompt of its own, an agent gets none of OpenCode's. Each request replaces this one.
        system: replaces ? persona.name : undefined,
      },
      callerTools,
    }),

    prompt(event: PromptEvent) {
      // The interface would show a refusal only as an error of its server.
      const detached = event.files.filter((url) => isUnreadable(fileURLToPath(url)));
      const notes = detached.map(
        (url) => `Not attached: ${persona.name} may not read ${fileURLToPath(url)}.`,
      );
      replies.set(event.sessionID, new Set());
      const readable = event.skills.filter(({ path }) => !isUnreadable(path));
      skills = policy.filterSkills(readable.map(({ id }) => id));
      const hidden = event.skills.map(({ id }) => id).filter((id) => !skills.includes(id));
      return { detached, notes, hidden, model: modelOf(launch) };
    },

    request({ kind, sessionID, agent, model, tools, servers, inlined }: RequestEvent) {
      if (kind === "context" && isOutOfTurns(sessionID)) {
        const stop = `${persona.name} was stopped before it finished, at its maxTurns of ${persona.maxTurns}.`;
        // A subagent fails with the reason, and the agent that started it goes on.
        if (agent.startsWith(`${AGENT}-`)) return { refusal: stop };
        state.stop = stop;
        return { stop };
      }
      const facts = { skills, mcpServers: servers, model: model.id, provider: model.providerID };
      const prompt = prompts.get(model.id) ?? session.systemPrompt(facts);
      prompts.set(model.id, prompt);
      const isReplaced = replaces && agent === AGENT;
      return {
        offered: tools.filter(isOffered).map(({ id }) => id),
        withheld: inlined.filter(isUnreadable),
        replacement: isReplaced ? prompt : undefined,
        additions: isReplaced ? instructions : [...instructions, prompt],
        options: { temperature: persona.temperature },
      };
    },
  };
  const countReply = (sessionID: string, messageID: string) =>
    replies.get(sessionID)?.add(messageID);
  return { hooks, state, countReply };
}
