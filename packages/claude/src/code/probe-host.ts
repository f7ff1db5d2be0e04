import { setTimeout } from "node:timers/promises";
import { type Persona, PersonaError, type ToolInfo } from "@personakit/core";
import { NAMING_RULES } from "../tools.js";
import { connect } from "./connection.js";
import type { Plan } from "./plan.js";
import type { Scratch } from "./scratch.js";
import type { Fields, HostMessage, InitMessage } from "./wire.js";

/** What this user's Claude Code has, before any persona. */
export interface HostFeatures {
  readonly model: string;
  /** How hard the model thinks, if it has such a setting. */
  readonly effort: string | undefined;
  readonly builtIns: readonly string[];
  readonly mcpTools: readonly ToolInfo[];
  readonly mcpServers: readonly string[];
  readonly skills: readonly string[];
}

interface ServerStatus {
  readonly name: string;
  readonly tools?: { name: string; annotations?: { readOnly?: boolean } }[];
}

/** Options of `probeHost`. */
interface ProbeOptions {
  readonly settings?: Fields;
  readonly env?: Readonly<Record<string, string>>;
  /** Resolves once a hook in `settings` has fired. */
  readonly heard?: Promise<true>;
  readonly signal?: AbortSignal | undefined;
}

const HOOK_WAIT_MS = 10_000;

/** The name under which Claude Code offers a server's tool. */
export function mcpToolName(server: string, tool: string): string {
  return `mcp__${server}__${tool}`.replace(/[^\w-]/g, "_");
}

const PLAIN_TOOL = /^(?:Read|Glob|Grep|Write|Edit|NotebookEdit|Bash|WebFetch|WebSearch|TodoWrite)$/;

/** Whether a session depends on what the user's Claude Code has: its tools, servers, skills or model. */
export function needsProbe({ template, allow, ask }: Persona): boolean {
  const isClosed = allow.some(
    ({ rules, readOnly }) =>
      !readOnly && [...rules, ...ask].every(({ tool }) => PLAIN_TOOL.test(tool)),
  );
  return !!template || !isClosed;
}

/** The error for a Claude Code that takes a prompt without asking our hook. */
export function hooksAreOff(): PersonaError {
  const message =
    "Claude Code does not call our hook, so the persona's limits would be lost. Look for disableAllHooks or allowManagedHooksOnly in your own and your organisation's Claude Code settings.";
  return PersonaError.of("claude-hooks-off", message);
}

/**
 * Starts Claude Code once without a model, to list its tools and skills and to see a hook fire.
 * That proof covers every switch that turns hooks off, also those that we do not know.
 */
export async function probeHost(
  plan: Plan,
  scratch: Scratch,
  { settings, env, heard, signal }: ProbeOptions = {},
): Promise<HostFeatures> {
  let init: InitMessage | undefined;
  let hooked = false;
  let listen = (_message: HostMessage): void => {};
  const file = scratch.write("probe.json", JSON.stringify({ ...plan.settings, ...settings }));
  // A check should send the API nothing. With a login it must go online, for claude.ai's connectors.
  const hasKey = plan.env.ANTHROPIC_API_KEY || plan.env.ANTHROPIC_AUTH_TOKEN;
  const claude = connect(plan, scratch, {
    env: { ...env, ...(hasKey && { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" }) },
    args: [
      `--settings=${file}`,
      `--allowedTools=${[...NAMING_RULES.values()]}`,
      "--no-session-persistence",
    ],
    onMessage(message) {
      if (message.type === "system" && message.subtype === "init") init ??= message;
      listen(message);
    },
    async onRequest(request) {
      if (request.subtype !== "hook_callback") throw new Error("Nothing runs during the probe.");
      // Claude Code ends the other hooks at the first that blocks.
      hooked = await Promise.race([heard ?? true, setTimeout(HOOK_WAIT_MS, false, { ref: false })]);
      return { decision: "block", reason: "Only a check." };
    },
  });
  const until = (isLast: (message: HostMessage) => boolean): Promise<void> =>
    claude.during(
      new Promise((resolve) => {
        listen = (message) => (isLast(message) ? resolve() : undefined);
      }),
    );
  const stop = (): Promise<void> => claude.close(true);
  signal?.addEventListener("abort", stop);

  try {
    const { effort } = await claude.initialize();
    claude.say("Persona check", { shouldQuery: false });
    await until(({ type }) => type === "result");
    const { mcpServers } = await claude.request<{ mcpServers: ServerStatus[] }>("mcp_status");
    claude.say("Persona check");
    await until((m) => m.type === "result" || (m.type === "system" && m.subtype === "init"));
    if (!hooked || !init) throw hooksAreOff();
    return {
      model: init.model,
      effort: effort ?? undefined,
      builtIns: init.tools
        .map((name) => (name === "Task" ? "Agent" : name))
        .filter((name) => !name.startsWith("mcp__")),
      // Claude Code reports `readOnlyHint: false` and no hint alike, so a name cannot vouch.
      mcpTools: mcpServers.flatMap((server) =>
        (server.tools ?? []).map(({ name, annotations }) => ({
          name: mcpToolName(server.name, name),
          annotations: { readOnlyHint: annotations?.readOnly === true },
        })),
      ),
      mcpServers: mcpServers.map(({ name }) => name),
      skills: init.skills,
    };
  } finally {
    signal?.removeEventListener("abort", stop);
    await stop();
    scratch.discard("probe.json");
  }
}
