import type { Guard, GuardOptions } from "@personakit/core";
import { createClaudeGuard } from "../guard.js";
import { listTools, possibleTools } from "../tools.js";
import { checkSkill } from "./mentions.js";
import type { Plan } from "./plan.js";
import type { HostFeatures } from "./probe-host.js";
import { skillNames, writePlugin } from "./project-plugin.js";
import type { Scratch } from "./scratch.js";
import type { Fields } from "./wire.js";

/** The name of a session's settings in its scratch folder. */
export const SETTINGS_FILE = "settings.json";

/** The arguments that give a session the persona's prompt, tools and skills, and the guard of its calls. */
interface SessionSetup {
  readonly args: readonly string[];
  readonly guard: Guard;
}

/** What sets one session apart from the others of a plan. */
interface SessionOptions extends Pick<GuardOptions, "attended" | "onDecision"> {
  /** As a templated prompt names it. */
  readonly sessionId: string;
  /** Built-in tools that cannot work in it. */
  readonly unusable?: readonly string[];
  readonly callerTools?: readonly string[] | undefined;
  readonly settings?: Fields;
}

const UNPROBED = { builtIns: [], mcpTools: [], mcpServers: [], skills: [] };

/** Filters what the probe `found`, if one was needed, renders the prompt, and writes the session's files. */
export function setUpSession(
  plan: Plan,
  scratch: Scratch,
  found: HostFeatures | undefined,
  options: SessionOptions,
): SessionSetup {
  const host: Omit<HostFeatures, "model" | "effort"> = found ?? UNPROBED;
  const { policy } = plan.launch;
  const { unusable = [], callerTools = [] } = options;
  const guard = createClaudeGuard(policy, {
    ...options,
    shell: plan.sandbox.bash ? "bash" : undefined,
    mcpTools: host.mcpTools,
    veto: (call) => (call.tool === "Skill" ? checkSkill(plan, call) : undefined),
  });
  const builtIns = [...new Set([...possibleTools(policy.persona), ...host.builtIns])];
  const mcpNames = host.mcpTools.map(({ name }) => name);
  guard.filter([...builtIns, ...callerTools, ...host.mcpTools]);
  const { tools, allowedTools, disallowedTools } = listTools(guard, builtIns, unusable);
  const hidden = found
    ? mcpNames.filter((name) => guard.access(name).access === "hidden")
    : ["mcp__*"];

  const prompt = plan.launch.systemPrompt({
    tools: [
      ...host.builtIns.filter((name) => !unusable.includes(name)),
      ...callerTools,
      ...mcpNames,
    ],
    skills: [...new Set([...host.skills, ...skillNames(plan.plugin)])],
    mcpServers: host.mcpServers,
    model: found?.model,
    modelVariant: found?.effort,
    provider: plan.provider,
    supportsVision: plan.provider === "anthropic",
    sessionId: options.sessionId,
  });
  const promptFlag =
    policy.persona.promptMode === "append" ? "--append-system-prompt-file" : "--system-prompt-file";
  const skills = new Set(policy.filterSkills(host.skills));
  const hiddenSkills = host.skills.filter((name) => !skills.has(name));
  const plugin = writePlugin(plan.plugin, scratch);
  const { deny, ask } = plan.settings.permissions;
  const settings = {
    ...plan.settings,
    // A plugin can carry hooks, so no tool or sandboxed command may add to ours.
    permissions: { deny: plugin ? [...deny, `Edit(/${plugin}/**)`] : deny, ask },
    ...options.settings,
    skillOverrides: Object.fromEntries(hiddenSkills.map((name) => [name, "off"])),
  };

  return {
    guard,
    args: [
      `--settings=${scratch.write(SETTINGS_FILE, JSON.stringify(settings))}`,
      ...(tools ? [`--tools=${tools}`] : []),
      ...allowedTools.map((rule) => `--allowedTools=${rule}`),
      ...[...disallowedTools, ...hidden].map((name) => `--disallowedTools=${name}`),
      ...(prompt.trim() ? [`${promptFlag}=${scratch.write("prompt.md", prompt)}`] : []),
      ...(plugin ? [`--plugin-dir=${plugin}`] : []),
      "--system-prompt-snapshot=off",
    ],
  };
}
