import { type Decision, hasLimits, type ToolCall } from "@personakit/core";
import { checkSkill } from "./mentions.js";
import type { Plan } from "./plan.js";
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

/** A refusal that comes from the host, and not from a rule. */
export function refusal(reason: string, hint = "Go on without this call."): Decision {
  return { verdict: "deny", rule: null, reason, hint };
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
    skills: host.skills,
    mcpServers: host.mcpServers,
    model: host.model,
    provider: plan.provider,
    supportsVision: plan.provider === "anthropic",
  });
  const hiddenSkills = host.skills.filter((name) => !skills.has(name));
  const settings = {
    ...plan.settings,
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
      "--system-prompt-snapshot=off",
    ],
    veto(call) {
      const { tool, input } = call;
      if (!hasLimits(policy.persona)) return undefined;
      if (tool === "Skill") return checkSkill(plan.launch, call);
      if (tool === "Agent" && input?.isolation === "remote")
        return refusal("A remote agent is out of the persona's reach.", "Leave out isolation.");
      const goesByHints = policy.persona.allow.some(({ readOnly }) => readOnly);
      if (goesByHints && tool.startsWith("mcp__") && !surveyed.has(tool))
        return refusal(
          `${tool} appeared after the start, so it is not known to be read-only.`,
          "Ask the user to start the persona again.",
        );
      return undefined;
    },
  };
}
