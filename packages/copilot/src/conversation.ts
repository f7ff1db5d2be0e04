import { PersonaError } from "@personakit/core";
import type { HostSession, HostTurn } from "@personakit/host-kit";
import { type CallContext, isOffered } from "./calls.js";
import type { Request } from "./connection.js";
import { providerOf } from "./environment.js";
import { chooseModel } from "./model.js";
import { findSkills, readInstructions } from "./setup.js";
import { GENERAL_AGENT, TOOLS } from "./tools.js";

/** One conversation in Copilot. */
export interface Conversation extends CallContext {
  readonly id: string;
  /** Sends a request about this conversation. */
  readonly request: Request;
  /** The persona's prompt, with the instruction files. */
  readonly prompt: string;
}

interface ToolMetadata {
  readonly name: string;
  readonly mcpServerName?: string;
  readonly mcpToolName?: string;
}

const SETTINGS = {
  hooks: true,
  requestPermission: true,
  streaming: true,
  // With these, the project's hooks and servers would run, trusted or not.
  enableConfigDiscovery: false,
  enableFileHooks: false,
  enableOnDemandInstructionDiscovery: false,
  enableSessionStore: false,
  disabledMcpServers: ["github-mcp-server", "githubiq"],
  mcpOAuthTokenStorage: "persistent",
  toolSearch: { enabled: false },
  excludedBuiltinAgents: [GENERAL_AGENT.replaces],
  customAgents: [GENERAL_AGENT.definition],
};

/** Creates a conversation under the persona, or carries on a copy of the turn's history. */
export async function openConversation(
  session: HostSession,
  send: Request,
  turn: HostTurn,
): Promise<Conversation> {
  const { launch, callerTools } = session;
  const { persona } = launch.policy;
  const provider = providerOf(launch.env);
  const [{ model, pinned }, skills, instructions] = await Promise.all([
    chooseModel(session, send, turn, provider !== undefined),
    findSkills(session, send),
    readInstructions(session, send, turn),
  ]);
  const prompt = [session.systemPrompt({ model, skills: skills.names }), ...instructions].join(
    "\n\n",
  );
  const named = [...persona.allow.flatMap(({ rules }) => rules), ...persona.ask];
  const builtIns = [...new Set([...Object.keys(TOOLS), ...named.map(({ tool }) => tool)])].filter(
    (tool) => /^[a-z_]+$/.test(tool) && isOffered(session, tool),
  );
  const config = {
    ...SETTINGS,
    ...skills.options,
    ...{ model, provider, allowedModels: pinned && [pinned], workingDirectory: launch.cwd },
    systemMessage: { mode: persona.promptMode ?? "replace", content: prompt },
    availableTools: [...builtIns.map((tool) => `builtin:${tool}`), "mcp:*", "custom:*"],
    toolFilterPrecedence: "excluded",
    tools: callerTools.map(({ name, description, inputSchema }) => ({
      ...{ name, description, parameters: inputSchema },
      ...{ hasHandler: true, overridesBuiltInTool: true },
    })),
  };
  const { sessionId: id } = await (turn.history === undefined
    ? send<{ sessionId: string }>("session.create", config)
    : send<{ sessionId: string }>("session.resume", { ...config, ...(await fork(send, turn)) }));
  const request: Request = (method, params) =>
    send(`session.${method}`, { sessionId: id, ...params });
  await request("options.update", { skipCustomInstructions: true });
  return { id, request, prompt, model: pinned, mcpNames: await nameMcpTools(session, request) };
}

/** A copy leaves the history as it was, so it can be carried on from twice. */
async function fork(send: Request, { history }: HostTurn): Promise<{ sessionId: unknown }> {
  if (typeof history !== "string")
    throw PersonaError.of("bad-history", "This history is not from the copilot adapter.");
  return { sessionId: (await send("sessions.fork", { sessionId: history })).sessionId };
}

/** Also hides those that the persona lacks. Copilot's own names do not show where a server's ends. */
async function nameMcpTools(session: HostSession, request: Request): Promise<Map<string, string>> {
  await request("tools.initializeAndValidate");
  const { tools } = await request<{ tools: ToolMetadata[] | null }>("tools.getCurrentMetadata");
  const names = (tools ?? []).flatMap(({ name, mcpServerName: server, mcpToolName: tool }) =>
    server === undefined ? [] : [[name, `mcp__${server}__${tool}`] as const],
  );
  const hidden = names.filter(([, ours]) => !session.offers(ours));
  await request("options.update", { excludedTools: hidden.map(([name]) => `mcp:${name}`) });
  return new Map(names);
}
