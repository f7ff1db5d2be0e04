import {
  createGuard,
  type Diagnostic,
  type Launch,
  type LimitReport,
  PersonaError,
  reportLimits,
  type Turn,
} from "@personakit/core";
import { profileTool } from "@personakit/core/internal";
import { asLaunch, type PersonaSource } from "../as-launch.js";
import { requireLimits, withoutSandbox } from "../limit-reports.js";
import { type ModelOptions, resolveModel } from "../models/resolve-model.js";
import { type ApiTool, familyOf, infosOf, limitTool } from "./api-tools.js";
import { type Guarded, guardToolUse, type ToolUse } from "./guard-tool-use.js";

/** Options of `personaMessages`. */
export interface MessagesOptions<Tool extends ApiTool> extends ModelOptions {
  /** All of your tools, before the persona's filter. */
  readonly tools?: readonly Tool[];
  /** Replaces the persona's model, and is sent as it is. */
  readonly model?: string;
  /** Your own system prompt. The persona's replaces it, or with `prompt_mode: append` follows it. */
  readonly system?: string;
  /** Where your tools run. */
  readonly cwd?: string;
  /** Answers the persona's `ask`. Without it, an `ask` is a refusal. */
  readonly approve?: Turn["approve"];
  /** Accepts the text check alone for a shell, as when you run it in a sandbox of your own. */
  readonly noSandbox?: boolean;
  /** Says that your loop sends at most `maxTurns` requests for one prompt. Only it can count them. */
  readonly countsTurns?: boolean;
}

/** A persona on the Messages API. */
export interface PersonaMessages<Tool extends ApiTool> {
  /** Spread these into `messages.create` or `messages.stream`. */
  readonly params: { model: string; system?: string; tools?: Tool[] };
  readonly limits: readonly LimitReport[];
  /** The most requests that your loop may send for one prompt. */
  readonly maxTurns: number | undefined;
  /** Names each tool that is removed because its limits cannot be held. */
  readonly diagnostics: readonly Diagnostic[];
  /** Decides a `tool_use` block. If your shell keeps its folder between calls, pass that as `cwd`. */
  guard(block: ToolUse, place?: { readonly cwd?: string }): Promise<Guarded>;
}

/** The API has no aliases. These are the newest ids that @anthropic-ai/sdk 1.25 lists. */
const MODEL_IDS = new Map([
  ["haiku", "claude-haiku-5-5"],
  ["sonnet", "claude-sonnet-5-6"],
  ["opus", "claude-opus-5-6"],
  ["fable", "claude-fable-5-2"],
]);

/**
 * The request parameters of a persona, and a guard for the calls that come back.
 *
 * Rules know the text editor's `view` as `Read`, its `create` as `Write`, and the rest as `Edit`.
 * The API's domain lists cover subdomains, so `web_fetch` keeps a host only if the persona allows
 * both `host` and `*.host`.
 *
 * @throws PersonaError when a limit would be lost, or the model is not Claude's.
 */
export async function personaMessages<const Tool extends ApiTool = never>(
  source: PersonaSource,
  options: MessagesOptions<Tool> = {},
): Promise<PersonaMessages<Tool>> {
  const { tools: all = [], approve } = options;
  const launch = asLaunch(source, { cwd: options.cwd });
  const { policy } = launch;
  const { persona } = policy;
  const diagnostics: Diagnostic[] = [];
  const warn = (code: string, message: string): void => {
    diagnostics.push({ severity: "warning", code, message, file: persona.path });
  };
  if (persona.temperature !== undefined)
    warn("unsupported-setting", `The temperature of ${persona.name} is not sent.`);

  const infos = all.flatMap(infosOf);
  const guard = createGuard(policy, { approve });
  const allowed = new Set(guard.filter(infos).map(({ name }) => name));
  const narrowed = new Map<string, string>();
  const tools = all.flatMap((tool) => {
    const limited = limitTool(guard, tool);
    const name = infosOf(tool).find((info) => allowed.has(info.name))?.name;
    if (name && !limited) {
      const reason = `${familyOf(tool)} is removed, as its calls cannot be held to the persona's rules.`;
      narrowed.set(name, reason);
      warn("tool-removed", reason);
    } else if (name && limited !== tool) {
      narrowed.set(
        name,
        "The server fetches only from domains that are allowed with all their subdomains.",
      );
    }
    return limited ? [limited] : [];
  });

  const cure =
    "Run the shell in a sandbox of your own and pass `noSandbox: true`, or leave it out.";
  const limits = reportLimits(policy, {
    hasShell: tools.flatMap(infosOf).some((tool) => profileTool(tool).builtIn?.action === "shell"),
    pastText: withoutSandbox(policy, { accepted: options.noSandbox, cure }, warn),
    turns: options.countsTurns
      ? { status: "enforced", reason: "By the caller's loop." }
      : {
          status: "lost",
          reason:
            "Only your loop can count turns. End it after `maxTurns` requests, and pass `countsTurns: true`.",
        },
    hold({ kind, rule }) {
      const reason = narrowed.get(kind === "network" ? "WebFetch" : (rule?.tool ?? ""));
      return reason ? { status: "narrowed", reason } : undefined;
    },
  });
  await requireLimits("The Messages API", launch, limits);

  const model = options.model ?? modelIdOf(launch, options);
  const prompt = launch.systemPrompt({
    tools: [...new Set(tools.flatMap(infosOf).map(({ name }) => name))],
    model,
  });
  const appends = persona.promptMode === "append";
  if (appends && options.system === undefined) {
    const message = `${persona.name} adds to the host's prompt, and the Messages API has none. Pass yours as \`system\`.`;
    warn("unsupported-setting", message);
  }
  const system = [(appends || !prompt) && options.system, prompt].filter(Boolean).join("\n\n");
  return {
    params: { model, ...(system && { system }), ...(tools.length > 0 && { tools: [...tools] }) },
    limits,
    maxTurns: persona.maxTurns,
    diagnostics,
    guard: (block, { cwd = launch.cwd } = {}) =>
      guardToolUse(block, { guard, offered: tools, cwd }),
  };
}

function modelIdOf(launch: Launch, options: ModelOptions): string {
  const { name, path: file } = launch.policy.persona;
  const message = `${name} asks for ${launch.model}, which is no model of the Messages API. Pass \`model\` with an id that your client can reach.`;
  const unknown = PersonaError.of("unknown-model", message, { file });
  try {
    const { model = "sonnet" } = resolveModel(launch, options);
    const id = MODEL_IDS.get(model) ?? model;
    if (/claude|^arn:/i.test(id)) return id;
  } catch (error) {
    // Its advice is about Claude Code's flags and config.
    if (!(error instanceof PersonaError && error.code === "unknown-model")) throw error;
  }
  throw unknown;
}
