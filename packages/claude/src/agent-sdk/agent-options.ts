import type { Options } from "@anthropic-ai/claude-agent-sdk";
import {
  createTally,
  type Diagnostic,
  hasLimits,
  type Policy,
  type ToolInfo,
} from "@personakit/core";
import type { SandboxOptions } from "@personakit/host-kit";
import { withUsersDomains } from "@personakit/host-kit/internal";
import type { Block } from "@personakit/sandbox";
import { asLaunch, type PersonaSource } from "../as-launch.js";
import { createClaudeGuard } from "../guard.js";
import { requireLimits } from "../limit-reports.js";
import { type ModelOptions, resolveModel } from "../models/resolve-model.js";
import { planClaudeSandbox } from "../sandbox/claude-sandbox.js";
import { listTools, possibleTools } from "../tools.js";
import { guardCallbacks } from "./hooks.js";
import { SHELL_PLACEHOLDER, sandboxedProcess } from "./sandboxed-process.js";
import { lockSettings } from "./settings.js";
import { ToolUseTally } from "./tool-use-tally.js";

/** What `agentOptions` takes beside the SDK's own options. */
export interface AgentExtras extends SandboxOptions, ModelOptions {
  /**
   * The tools of your MCP servers, named `mcp__server__tool`. Those that the persona hides are not
   * offered. The readonly preset passes only tools that are described here.
   */
  readonly mcpTools?: readonly ToolInfo[] | undefined;
  /** Hears of each thing that the sandbox stops a program from doing. */
  readonly onBlock?: ((block: Block) => void) | undefined;
  readonly onWarning?: ((warning: Diagnostic) => void) | undefined;
}

/**
 * Options for the Agent SDK's `query()` under which the persona decides every call, in subagents
 * too. Pass your own options here: spreading them over the result could lift a limit.
 *
 * Your `model` and `cwd` replace the persona's, and your `systemPrompt` follows its prompt. Under a
 * persona with limits:
 * - `tools` and `skills` are filtered, and an input that a hook or `canUseTool` rewrites is judged again.
 * - Without `canUseTool`, the mode becomes `dontAsk` (`plan` stays) and `allowedTools` is dropped.
 * - `settingSources` defaults to none, and `strictMcpConfig` to true. A project source, or `plugins`,
 *   turns off all hooks from files.
 * - `verbatimPrompts` is always true, as no hook sees `@file`.
 *
 * @throws PersonaError when a limit would be lost.
 */
export async function agentOptions(
  source: PersonaSource,
  own: Options = {},
  extras: AgentExtras = {},
): Promise<Options> {
  const { mcpTools = [], onWarning = () => {}, onBlock = () => {} } = extras;
  const launch = withUsersDomains(asLaunch(source, own), extras);
  const { policy } = launch;
  const { maxTurns, promptMode } = policy.persona;
  const resolved = resolveModel(launch, extras);
  const { model, provider, env, diagnostics } = resolved;
  const sandbox = planClaudeSandbox(launch, {
    ...extras,
    readsUserSettings: own.settingSources?.includes("user") === true,
  });
  for (const diagnostic of [...diagnostics, ...sandbox.diagnostics]) onWarning(diagnostic);
  await requireLimits("The Agent SDK", launch, sandbox.limits);

  const attended = !!(own.canUseTool ?? own.permissionPromptToolName);
  const approves = !attended && own.permissionMode !== "plan";
  const hasShell =
    hasLimits(policy.persona) &&
    ["Bash", "Monitor"].some((tool) => policy.access(tool).access !== "hidden");
  const held =
    hasShell && sandbox.bash && !own.spawnClaudeCodeProcess
      ? sandboxedProcess(policy, sandbox, own, onBlock)
      : undefined;
  const tally = new ToolUseTally(policy.tally ?? createTally());
  const guard = createClaudeGuard(held?.policy ?? policy, {
    tally,
    attended,
    mcpTools,
    shell: held && "bash",
  });
  const pinned: Record<string, string> = held ? { CLAUDE_CODE_SHELL: SHELL_PLACEHOLDER } : {};
  const chosen = Array.isArray(own.tools) ? own.tools : undefined;
  const builtIn = chosen ?? possibleTools(policy.persona);
  const known = [...builtIn.map((name) => ({ name })), ...mcpTools];
  const skills = skillsOf(policy, own.skills);
  const prompt = launch.systemPrompt({
    tools: known.map(({ name }) => name),
    skills: Array.isArray(skills) ? skills : [],
    mcpServers: Object.keys(own.mcpServers ?? {}),
    model,
    provider,
    modelVariant: own.effort,
    sessionId: own.sessionId ?? own.resume,
  });
  const offered = new Set(guard.filter(known).map(({ name }) => name));
  const hidden = mcpTools.map(({ name }) => name).filter((name) => !offered.has(name));
  const lists = chosen
    ? { tools: chosen.filter((name) => offered.has(name)), allowedTools: [], disallowedTools: [] }
    : listTools(guard, builtIn);
  // With no approval but the hook's, a hook that never ran leaves the host refusing.
  const approved = approves ? [] : (own.allowedTools ?? []);

  return {
    ...own,
    cwd: launch.cwd,
    model,
    ...(maxTurns && { maxTurns: Math.min(maxTurns, own.maxTurns || Infinity) }),
    env: { ...env },
    systemPrompt: joinPrompts(prompt, own.systemPrompt, promptMode === "append"),
    // The shell's place in the settings is filled in on the command line.
    ...(held && { spawnClaudeCodeProcess: held.spawnClaudeCodeProcess, settingsDelivery: "argv" }),
    ...guardCallbacks(own, guard, { attended, approves, tally }),
    ...(approves && { permissionMode: "dontAsk", allowedTools: approved }),
    ...(hasLimits(policy.persona) && {
      tools: lists.tools,
      allowedTools: [...approved, ...lists.allowedTools],
      disallowedTools: [...(own.disallowedTools ?? []), ...lists.disallowedTools, ...hidden],
      skills,
      ...lockSettings(own, { launch, model: resolved, plan: sandbox, pinned }, onWarning),
    }),
  };
}

/** The SDK lists skills by exact name, so a wildcard is left to the hook. */
function skillsOf(policy: Policy, own: Options["skills"]): Options["skills"] {
  if (Array.isArray(own)) return policy.filterSkills(own);
  const { skills } = policy.persona;
  return skills?.every((name) => !name.includes("*")) ? policy.filterSkills(skills) : own;
}

/**
 * The persona's prompt comes before the caller's, or after it if it `appends`: then to Claude Code's
 * when the caller has none. It replaces the one that a resumed conversation began with.
 */
function joinPrompts(
  prompt: string,
  callers: Options["systemPrompt"],
  appends: boolean,
): Options["systemPrompt"] {
  const own = callers ?? (appends ? { type: "preset", preset: "claude_code" } : undefined);
  if (prompt === "") return own;
  const given =
    typeof own === "string" || Array.isArray(own) ? { type: "custom" as const, prompt: own } : own;
  const inOrder = (rest: readonly string[]) => (appends ? [...rest, prompt] : [prompt, ...rest]);
  const join = (rest: string | undefined) => inOrder(rest ? [rest] : []).join("\n\n");
  if (given?.type === "preset") return { snapshot: false, ...given, append: join(given.append) };
  const text = Array.isArray(given?.prompt) ? inOrder(given.prompt) : join(given?.prompt);
  return { snapshot: false, ...given, type: "custom", prompt: text };
}
