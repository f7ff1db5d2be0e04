import JSON5 from "json5";
import { type Diagnostic, PersonaError } from "../../diagnostics.js";
import { nodeFileSystem } from "../../file-system.js";
import { LIMITS } from "../../limits.js";
import type { Declaration } from "../build-persona.js";
import type { FormatFile } from "../format.js";
import { absolute, readText } from "../read-text.js";
import { isMapping, Located } from "../yaml.js";
import {
  blockOf,
  invalid,
  type Narrowed,
  narrowedInto,
  pick,
  readAgentMarkdown,
  refuseOtherLimits,
} from "./agent-file.js";
import { translateRules } from "./opencode-permissions.js";
import { builtInRules, type OpenCodeRule, readRules } from "./opencode-rules.js";

const KEYS = ["permission", "permissions", "tools", "model", "mode", "name", "steps", "maxSteps"];
const AGENT_KEYS = ["agent", "agents"];
/** OpenCode's own helpers, which have no tools and which nobody talks to. */
const INTERNAL = /^(?:title|summary|compaction)$/;

/** Reads a Markdown agent of OpenCode. Its file names it. */
export function readOpenCodeAgent(text: string, file: FormatFile): Declaration[] {
  const { name } = file;
  return readAgentMarkdown(text, file, name, (agent, narrowed) => {
    if (!isOff(name, agent)) return keysOf(name, agent, configuredRules(file), narrowed);
    if (!file.skipOrdinary) invalid(agent, "The agent is disabled, or is one of OpenCode's own.");
    return undefined;
  });
}

/** Reads the agents of OpenCode's config, each after the file's top-level rules. */
export function readOpenCodeConfig(text: string, file: FormatFile): Declaration[] {
  const config = parseConfig(text, file.path);
  const agents = AGENT_KEYS.flatMap((key) => blockOf(config.at(key), `\`${key}\``));
  return [...new Map(agents)].flatMap(([name, agent]): Declaration | [] => {
    if (isOff(name, agent)) return [];
    const diagnostics: Diagnostic[] = [];
    try {
      if (agents.filter(([other]) => other === name).length > 1)
        invalid(agent, `${name} is under both \`agent\` and \`agents\`. Keep one.`);
      const keys = keysOf(name, agent, readRules(config), narrowedInto(diagnostics));
      return { name, keys: { ...keys, ...promptOf(agent) }, diagnostics };
    } catch (error) {
      if (!(error instanceof PersonaError)) throw error;
      // Thrown when this agent is built, it stops no other.
      const defaults = () => {
        throw error;
      };
      return { name, keys: {}, defaults };
    }
  });
}

function parseConfig(text: string, path: string | undefined): Located {
  try {
    return new Located(JSON5.parse(text), path, { line: 1 });
  } catch (error) {
    const { message, lineNumber: line } = error as SyntaxError & { lineNumber?: number };
    throw PersonaError.of("invalid-format", `This is not valid (${message}).`, {
      file: path,
      line,
    });
  }
}

/** The rules that the configs beside a Markdown agent's folder put before its own. */
function configuredRules({ path = "", name, fs = nodeFileSystem }: FormatFile): OpenCodeRule[] {
  const [, level, own] = /^(.*)\/(\.(?:config\/)?opencode)\/agents?\//s.exec(absolute(path)) ?? [];
  if (!own) return [];
  const configs = [...(own === ".opencode" ? [level] : []), `${level}/${own}`]
    .flatMap((folder) => [`${folder}/opencode.json`, `${folder}/opencode.jsonc`])
    .filter((file) => fs.stat(file))
    .map((file) => {
      const { text } = readText(fs, file, LIMITS.manifestBytes, { file });
      return parseConfig(text.trim() || "{}", file);
    });
  const namesakes = configs.flatMap((config) => AGENT_KEYS.map((key) => config.at(key, name)));
  return [...configs, ...namesakes].flatMap(readRules);
}

const isOff = (name: string, agent: Located): boolean =>
  INTERNAL.test(name) || ["disable", "disabled"].some((key) => agent.at(key).value === true);

function keysOf(name: string, agent: Located, shared: readonly OpenCodeRule[], narrowed: Narrowed) {
  refuseOtherLimits(agent, "OpenCode", KEYS);
  const model = agent.at("model").value;
  return {
    ...pick(agent, "description"),
    model: isMapping(model) ? `${model.providerID}/${model.model}` : model,
    temperature: agent.at("temperature").value ?? agent.at("request", "body", "temperature").value,
    maxTurns: agent.at("steps").value ?? agent.at("maxSteps").value,
    permissions: translateRules(
      [...builtInRules(name, agent), ...shared, ...readRules(agent)],
      narrowed,
    ),
  };
}

function promptOf(agent: Located): Record<string, unknown> {
  const prompt = agent.at("system").value ?? agent.at("prompt").value;
  const path = typeof prompt === "string" && /^\{file:([^}]+)\}$/.exec(prompt.trim())?.[1];
  return path ? { system_prompt_file: path } : { prompt };
}
