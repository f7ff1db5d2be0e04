import { type Decision, hasLimits, type ToolCall } from "@personakit/core";
import { refusal, refuseRemote } from "../host-locks.js";
import { checkSkill } from "./mentions.js";
import type { Plan } from "./plan.js";
import { skillNames, writePlugin } from "./project-plugin.js";
import type { Scratch } from "./scratch.js";
import type { Survey } from "./survey.js";
import type { Fields } from "./wire.js";

/** The name of a session's settings in its scratch folder. */
export const SETTINGS_FILE = "settings.json";

/** One session's share of the host: the persona's prompt, tools and skills. */
export interface Outfit {
  readonly args: readonly string[];
  /** The names of the tools that the persona may use. */
  readonly offered: ReadonlySet<string>;
  /** Refuses a call that the policy could not judge rightly. */
  veto(call: ToolCall): Decision | undefined;
}

/** Adds the way to open a host to a refusal under the persona's list of hosts. */
export function withNetworkHint({ networkHint }: Plan, decision: Decision): Decision {
  const applies = decision.verdict === "deny" && decision.rule === "sandbox.allowed_domains";
  return applies && networkHint
    ? { ...decision, hint: `${decision.hint} ${networkHint}` }
    : decision;
}

/** Filters what the survey found, renders the prompt, and writes the session's files. */
export function outfitSession(
  plan: Plan,
  scratch: Scratch,
  host: Survey,
  extra: { builtIns: readonly string[]; callerTools?: readonly string[]; settings?: Fields },
): Outfit {
  const { policy } = plan.launch;
  const { builtIns, callerTools = [] } = extra;
  const mcpNames = host.mcpTools.map(({ name }) => name);
  const tools = [...builtIns, ...callerTools].map((name) => ({ name }));
  const offered = new Set(policy.filter([...tools, ...host.mcpTools]).map(({ name }) => name));
  const skills = new Set(policy.filterSkills(host.skills));
  const prompt = plan.launch.systemPrompt({
    tools: [
      ...builtIns.filter((name) => host.builtIns.includes(name)),
      ...callerTools,
      ...mcpNames,
    ],
    skills: [...new Set([...host.skills, ...skillNames(plan.plugin)])],
    mcpServers: host.mcpServers,
    model: host.model,
    provider: plan.provider,
    supportsVision: plan.provider === "anthropic",
  });
  const hiddenSkills = host.skills.filter((name) => !skills.has(name));
  const plugin = writePlugin(plan.plugin, scratch);
  const { deny, ask } = plan.settings.permissions;
  const settings = {
    ...plan.settings,
    // A plugin can carry hooks, so no tool or sandboxed command may add to ours.
    permissions: { deny: plugin ? [...deny, `Edit(/${plugin}/**)`] : deny, ask },
    ...extra.settings,
    skillOverrides: Object.fromEntries(hiddenSkills.map((name) => [name, "off"])),
  };
  const surveyed = new Set(mcpNames);

  return {
    offered,
    args: [
      `--settings=${scratch.write(SETTINGS_FILE, JSON.stringify(settings))}`,
      `--tools=${builtIns.filter((name) => offered.has(name))}`,
      ...mcpNames.filter((name) => !offered.has(name)).map((name) => `--disallowedTools=${name}`),
      ...(prompt.trim() ? [`--system-prompt-file=${scratch.write("prompt.md", prompt)}`] : []),
      ...(plugin ? [`--plugin-dir=${plugin}`] : []),
      "--system-prompt-snapshot=off",
    ],
    veto(call) {
      const { tool } = call;
      if (!hasLimits(policy.persona)) return undefined;
      if (tool === "Skill") return checkSkill(plan, call);
      const goesByHints = policy.persona.allow.some(({ readOnly }) => readOnly);
      if (goesByHints && tool.startsWith("mcp__") && !surveyed.has(tool))
        return refusal(
          `${tool} appeared after the start, so it is not known to be read-only.`,
          "Ask the user to start the persona again.",
        );
      return refuseRemote(policy.persona, call);
    },
  };
}
