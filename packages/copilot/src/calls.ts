import { mkdir } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { findBuiltInTool } from "@personakit/core/internal";
import type { Fields, HostSession } from "@personakit/host-kit";
import { commandPrefix } from "./environment.js";
import { globList, withPathList } from "./search.js";
import { FOLLOW_UPS, GENERAL_AGENT, TOOLS } from "./tools.js";

/** What is known of a session's tools and model. */
export interface CallContext {
  /** Our name for each MCP tool, by Copilot's. */
  readonly mcpNames: ReadonlyMap<string, string>;
  /** The model that subagents are held to. */
  readonly model: string | undefined;
}

/** The hook's answer that refuses a call. */
export const refusal = (reason: string): Fields => ({
  permissionDecision: "deny",
  permissionDecisionReason: reason,
});

/** Whether a tool comes with the one that it follows up on, since no rule is about it. */
function comesAlong(session: HostSession, tool: string): boolean {
  const main = FOLLOW_UPS.get(tool);
  const { allow, ask, deny, remove } = session.launch.policy.persona;
  const isNamed = [...allow.flatMap(({ rules }) => rules), ...ask, ...deny, ...remove].some(
    (rule) => [tool, TOOLS[tool]?.as].includes(findBuiltInTool(rule.tool)?.name ?? rule.tool),
  );
  return main !== undefined && !isNamed && session.offers(main);
}

/** Whether the model gets Copilot's tool of this name. */
export function isOffered(session: HostSession, tool: string): boolean {
  const main = FOLLOW_UPS.get(tool);
  return comesAlong(session, tool) || (session.offers(tool) && session.offers(main ?? tool));
}

/** The calls of one turn. */
export class Calls {
  /** The commands that were started to run in the background, as Copilot knows them. */
  readonly background = new Set<unknown>();
  /** The URLs that were allowed, and that Copilot has yet to ask permission for. */
  readonly #fetches: string[] = [];
  readonly #session: HostSession;
  readonly #context: CallContext;

  constructor(session: HostSession, context: CallContext) {
    this.#session = session;
    this.#context = context;
  }

  /** Answers the `preToolUse` hook. */
  async answer({ toolName, toolArgs }: Fields): Promise<Fields> {
    const session = this.#session;
    const { cwd } = session.launch;
    const tool = this.#context.mcpNames.get(String(toolName)) ?? String(toolName);
    const isCallers = session.callerTools.some(({ name }) => name === tool);
    if (isCallers || comesAlong(session, tool)) return { permissionDecision: "allow" };

    const kind = TOOLS[tool]?.as;
    const isPatch = kind === "apply_patch";
    let input = (isPatch ? { patch: toolArgs } : (toolArgs ?? {})) as Fields;
    if (kind === "Grep" || kind === "Glob") input = withPathList(input, cwd);
    const { replaces, definition } = GENERAL_AGENT;
    if (kind === "Agent" && input.agent_type === definition.name)
      input = { ...input, agent_type: replaces };
    const answer = await session.decide({ tool, input });
    if (answer.verdict !== "allow") return refusal(answer.reason);

    const args = { ...answer.input };
    if (kind === "Grep" && args.glob !== input.glob) args.glob = globList(args.glob);
    if (kind === "Agent") args.model = this.#context.model;
    if (kind === "Agent" && args.agent_type === replaces) args.agent_type = definition.name;
    // Copilot makes no folders, and the persona may have no shell to make one with.
    if (kind === "Write")
      await mkdir(dirname(resolve(cwd, String(args.path))), { recursive: true });
    if (kind === "Bash") args.command = commandPrefix(session) + args.command;
    if (kind === "Bash" && args.mode === "async") this.background.add(args.command);
    if (kind !== "WebFetch")
      return { permissionDecision: "allow", modifiedArgs: isPatch ? args.patch : args };
    // An allow would cover every redirect. Without one, Copilot asks permission for each origin.
    this.#fetches.push(new URL(String(args.url)).href);
    return { modifiedArgs: args };
  }

  /** Answers a request for permission. Only a fetch has reason to make one. */
  async permit({ kind, url }: Fields): Promise<Fields> {
    // Without feedback, Copilot would end the turn.
    const reject = (feedback: string) => ({ kind: "reject", feedback });
    if (kind !== "url") return reject("The persona has not allowed this.");
    const at = this.#fetches.indexOf(new URL(String(url)).href);
    if (at >= 0) this.#fetches.splice(at, 1);
    const answer = at < 0 && (await this.#session.decide({ tool: "web_fetch", input: { url } }));
    return answer && answer.verdict !== "allow" ? reject(answer.reason) : { kind: "approve-once" };
  }
}
