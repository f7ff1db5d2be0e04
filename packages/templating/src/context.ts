import {
  createGuard,
  type Persona,
  type Policy,
  type ToolInfo,
  type ToolTable,
} from "@personakit/core";
import { findBuiltInTool } from "@personakit/core/internal";

/** A template's variables, under the names that it uses. Further keys become variables too. */
export interface PromptContext {
  readonly supports_vision?: boolean;
  readonly persona_name?: string;
  readonly model_id?: string;
  readonly provider_id?: string;
  readonly model_variant?: string;
  readonly session_id?: string;
  readonly cwd?: string;
  readonly current_date?: string;
  readonly tools?: readonly string[];
  readonly denied_tools?: readonly string[];
  readonly skills?: readonly string[];
  readonly mcp_servers?: readonly string[];
  readonly project_vars?: Readonly<Record<string, unknown>>;
  readonly [name: string]: unknown;
}

/** All that a host has, before a persona narrows it. */
export interface HostTools {
  /** Defaults to the tools that the persona names, and the common file, shell and web tools. */
  readonly tools?: readonly (string | ToolInfo)[];
  /** What the tools are in a persona's rules, as for `createGuard`. */
  readonly table?: ToolTable | undefined;
  /** Defaults to the skills that the persona names. */
  readonly skills?: readonly string[];
}

const COMMON_TOOLS = ["Read", "Grep", "Glob", "Write", "Edit", "Bash", "WebFetch", "WebSearch"];

/** The same for every spelling of one tool. */
export const toolKey = (name: string): string => findBuiltInTool(name)?.name ?? name;

const nameOf = (tool: string | ToolInfo): string => (typeof tool === "string" ? tool : tool.name);

/** One name a tool, in its last spelling. */
const distinct = (names: string[]): string[] =>
  [...new Map(names.map((name) => [toolKey(name), name])).values()].sort();

/** The single tools that rules name: no globs, tags or whole servers. */
const namedBy = (rules: Persona["ask"]): string[] =>
  rules
    .map(({ text }) => text.split("(")[0]?.trim() ?? "")
    .filter((name) => !/[*!]/.test(name) && (!name.startsWith("mcp__") || /.{6}__/.test(name)));

/** Works out `tools`, `denied_tools` and `skills`. As for a guard's `filter`, pass every tool at once. */
export function toolContext(
  policy: Policy,
  host: HostTools = {},
): { tools: string[]; denied_tools: string[]; skills: string[] } {
  const { allow, ask, deny, remove, skills = [] } = policy.persona;
  const granted = [...allow.flatMap(({ rules }) => rules), ...ask];
  const all = host.tools ?? distinct([...COMMON_TOOLS, ...namedBy([...remove, ...granted])]);
  const guard = createGuard(policy, { tools: host.table });
  const tools = guard.filter(all).map(nameOf).sort();
  const denials = new Set([...remove, ...deny].map(({ text }) => text));
  const denied = all.map(nameOf).filter((name) => {
    const { access, rule } = guard.access(name);
    return access === "hidden" && rule !== null && denials.has(rule);
  });
  return {
    tools,
    denied_tools: distinct([...namedBy(remove), ...denied]),
    skills: policy.filterSkills(host.skills ?? skills),
  };
}

/** What a variable is when the host does not supply it. */
export function defaultValue(name: string, { name: personaName, model = "" }: Persona): unknown {
  switch (name) {
    case "persona_name":
      return personaName;
    case "model_id":
      return model.slice(model.indexOf("/") + 1);
    case "provider_id":
      return model.slice(0, Math.max(0, model.indexOf("/")));
    case "current_date":
      return new Date().toISOString().slice(0, 10);
    case "supports_vision":
      return false;
    case "model_variant":
    case "session_id":
      return "";
    case "tools":
    case "denied_tools":
    case "skills":
    case "mcp_servers":
      return [];
    default:
      return undefined;
  }
}

const FAMILIES = new Map([
  ["anthropic", ["umans"]],
  ["openai", ["opencode-zen", "opencode-go", "deepseek", "z-ai"]],
]);

/** Whether a provider is the named one, or belongs to that family. */
export function isModelVariant(providerId: string, variant: string): boolean {
  const [provider, family] = [providerId.toLowerCase(), variant.toLowerCase()];
  if (family === "opencode") return provider.startsWith(family);
  return (provider !== "" && provider === family) || !!FAMILIES.get(family)?.includes(provider);
}
