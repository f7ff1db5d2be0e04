import { PersonaError, type Policy } from "@personakit/core";
import { type AgentTool, describeTool, guardTool } from "./openai-agents/tools.js";
import type { FrameworkOptions } from "./options.js";
import { ToolGuard } from "./tool-guard.js";

export type { FrameworkOptions };

interface Handoff {
  readonly agentName: string;
  readonly agent: SdkAgent;
  onInvokeHandoff(context: unknown, input: string): Promise<SdkAgent>;
  clone(changes: Pick<Handoff, "onInvokeHandoff">): Handoff;
}

interface SdkAgent {
  readonly name: string;
  readonly mcpServers: readonly { readonly name: string }[];
  readonly mcpConfig: { readonly includeServerInToolNames?: boolean };
  getAllTools(...args: unknown[]): Promise<AgentTool[]>;
  getMcpTools(...args: unknown[]): Promise<AgentTool[]>;
  getEnabledHandoffs(...args: unknown[]): Promise<Handoff[]>;
  hasExplicitToolConfig(): boolean;
  clone(config: object): SdkAgent;
}

const guarded = new WeakSet<SdkAgent>();

/**
 * Holds an agent of the OpenAI Agents SDK, and its clones, to a policy. It changes the agent and
 * returns it. `max_calls` counts over all their runs. A run throws a PersonaError, before it calls
 * the model, when a limit would be lost.
 */
export function guardAgent<Agent extends { getAllTools(...args: never[]): unknown }>(
  agent: Agent,
  policy: Policy,
  options: FrameworkOptions = {},
): Agent {
  hold(agent as unknown as SdkAgent, new ToolGuard(policy, options));
  return agent;
}

/** The runner asks for tools and handoffs on each turn, so those that are added later pass here. */
function hold(agent: SdkAgent, guard: ToolGuard): SdkAgent {
  if (guarded.has(agent)) {
    const message = `${agent.name} has a guard already. Make an agent for each policy.`;
    throw PersonaError.of("guarded-twice", message);
  }
  guarded.add(agent);
  const { getAllTools, getMcpTools, getEnabledHandoffs, clone } = agent;
  const mcpNames = new WeakMap<AgentTool, string>();
  const methods: Partial<SdkAgent> = {
    // A tool does not tell its server, so each server is asked alone.
    async getMcpTools(...args) {
      const lists = agent.mcpServers.map(async (server) => {
        requireMcpNames(agent, server.name);
        const alone = Object.create(agent, { mcpServers: { value: [server] } });
        const tools = await getMcpTools.apply(alone, args);
        const names = await namesOnServer(server, tools);
        for (const tool of tools)
          mcpNames.set(tool, `mcp__${server.name}__${names.get(tool.name) ?? tool.name}`);
        return tools;
      });
      return (await Promise.all(lists)).flat();
    },
    async getAllTools(...args) {
      const all = (await getAllTools.apply(agent, args)).map((tool) => ({
        tool,
        info: describeTool(tool, mcpNames.get(tool)),
      }));
      const offered = guard.offer(all.map(({ info }) => info));
      return all
        .filter(({ info }) => offered.has(info.name))
        .map(({ tool, info }) => guardTool(tool, info, guard));
    },
    async getEnabledHandoffs(...args) {
      const handoffs = await getEnabledHandoffs.apply(agent, args);
      return handoffs.flatMap((handoff) => guardHandoff(handoff, guard) ?? []);
    },
    // Otherwise a stored prompt's tools would be used when we offer none.
    hasExplicitToolConfig: () => true,
    clone: (config) => hold(clone.call(agent, config), guard),
  };
  for (const [name, value] of Object.entries(methods))
    Object.defineProperty(agent, name, { value, configurable: true, writable: true });
  return agent;
}

/** The SDK turns `-` and `.` in a tool's name into `_`, and rules use the server's spelling. */
async function namesOnServer(server: object, tools: readonly AgentTool[]) {
  const mayDiffer = tools.some(({ name }) => name.includes("_"));
  const listing = server as { listTools(): Promise<{ name: string }[]> };
  const listed = mayDiffer ? await listing.listTools() : [];
  return new Map(listed.map(({ name }) => [name.replace(/[^a-z0-9]/gi, "_"), name]));
}

function requireMcpNames({ name, mcpConfig }: SdkAgent, server: string): void {
  if (/^[\w.-]+$/.test(server) && !mcpConfig.includeServerInToolNames) return;
  const message = `Rules cannot name the MCP tools of ${name}. Give each server a \`name\` such as "github", and leave \`includeServerInToolNames\` off.`;
  throw PersonaError.of("lost-limit", message);
}

/** A handoff is a call to `Agent`. The SDK cannot ask about one, so an `ask` leaves it out. */
function guardHandoff(handoff: Handoff, guard: ToolGuard): Handoff | undefined {
  const call = { tool: "Agent", input: { subagent_type: handoff.agentName } };
  if (guard.preview(call).verdict !== "allow") return undefined;
  requireGuard(handoff.agent);
  return handoff.clone({
    async onInvokeHandoff(context, input) {
      guard.admit(call, () => false);
      return requireGuard(await handoff.onInvokeHandoff(context, input));
    },
  });
}

function requireGuard(agent: SdkAgent): SdkAgent {
  if (guarded.has(agent)) return agent;
  const message = `A handoff to ${agent.name} would leave the persona's limits behind. Call guardAgent on that agent too.`;
  throw PersonaError.of("lost-limit", message);
}
