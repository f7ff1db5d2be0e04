import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  createPolicy,
  type Decision,
  type Diagnostic,
  type Launch,
  LIMITS,
  nodeFileSystem,
  type Policy,
  type ToolCall,
} from "@personakit/core";
import {
  atWidest,
  cleanText,
  isWithin,
  readText,
  splitFrontmatter,
} from "@personakit/core/internal";
import { formatFrontmatter } from "@personakit/host-kit/internal";
import { projectFolders } from "../folders.js";
import type { Scratch } from "./scratch.js";

/** Claude Code calls a plugin's skill or subagent `plugin:name`. */
const PLUGIN = "project";

/** The project's skills and subagents that the persona allows, cut down to their text. */
export interface ProjectPlugin {
  /** The plugin's files by relative path. */
  readonly files: ReadonlyMap<string, string>;
  readonly diagnostics: Diagnostic[];
}

/** Any other key could start a program, approve a call or read a file without a hook. */
const SKILL_KEYS = `name description when_to_use argument-hint arguments disable-model-invocation
  user-invocable disallowed-tools license metadata version`.split(/\s+/);
const AGENT_KEYS = "name description tools disallowedTools model effort maxTurns color".split(" ");

const NAME_FIELDS = new Map([
  ["Skill", "skill"],
  ["Agent", "subagent_type"],
]);

/** Where the plugin keeps a skill. */
export const skillPath = (name: string): string => `skills/${plainName(name)}/SKILL.md`;
const agentPath = (name: string): string => `agents/${name}.md`;

/** A skill's or subagent's name as the project and its personas write it. */
const plainName = (name: string): string => name.replace(new RegExp(`^\\s*/?${PLUGIN}:`, "i"), "");

/**
 * Claude Code loads a project's skills and subagents only together with its settings and hooks, so
 * we hand it copies as a plugin. The one nearest to the working directory wins a name.
 */
export function readProjectPlugin(launch: Launch): ProjectPlugin {
  const files = new Map<string, string>();
  const diagnostics: Diagnostic[] = [];
  const folders = projectFolders(launch).filter((folder) => folder !== launch.env.HOME);
  for (const file of folders.flatMap((folder) => sourcesIn(join(folder, ".claude")))) {
    const warn = (message: string): void => {
      diagnostics.push({ severity: "warning", code: "project-plugin", message, file: file.path });
    };
    try {
      const copy = copyOf(launch.policy, file, warn);
      if (copy) files.set(...copy);
    } catch (error) {
      warn(`This file is not loaded. ${(error as Error).message}`);
    }
  }
  return { files, diagnostics };
}

/** The plain names of the plugin's skills. */
export function skillNames({ files }: ProjectPlugin): string[] {
  return [...files.keys()].flatMap((path) => /^skills\/([^/]+)/.exec(path)?.[1] ?? []);
}

/** Writes the plugin and returns its folder, unless it is empty. */
export function writePlugin({ files }: ProjectPlugin, scratch: Scratch): string | undefined {
  if (files.size === 0) return undefined;
  for (const [path, text] of files) scratch.write(join(PLUGIN, path), text);
  const manifest = join(PLUGIN, ".claude-plugin/plugin.json");
  return dirname(dirname(scratch.write(manifest, JSON.stringify({ name: PLUGIN }))));
}

interface Source {
  readonly tool: "Skill" | "Agent";
  readonly name: string;
  readonly path: string;
}

function sourcesIn(config: string): Source[] {
  const list = (name: string): string[] => {
    const folder = join(config, name);
    const isFolder = existsSync(folder) && statSync(folder).isDirectory();
    return isFolder ? readdirSync(folder).map((entry) => join(folder, entry)) : [];
  };
  const source = (tool: Source["tool"], path: string, name = basename(path, ".md")): Source[] =>
    path.endsWith(".md") && existsSync(path) ? [{ tool, name, path }] : [];
  return [
    ...list("commands").flatMap((path) => source("Skill", path)),
    ...list("skills").flatMap((at) => source("Skill", join(at, "SKILL.md"), basename(at))),
    ...list("agents").flatMap((path) => source("Agent", path)),
  ];
}

/** A name is on offer if some call may use it, whatever a `when` asks of its other arguments. */
function widestOf(policy: Policy): Policy {
  const widest = atWidest(policy.persona);
  return widest === policy.persona ? policy : createPolicy(widest, { root: policy.root });
}

function copyOf(
  policy: Policy,
  { tool, name: fileName, path: file }: Source,
  warn: (message: string) => void,
): [path: string, text: string] | undefined {
  const isSkill = tool === "Skill";
  const isDenied = (name: string): boolean =>
    widestOf(policy).check({ tool, input: { [NAME_FIELDS.get(tool) ?? ""]: name } }).verdict ===
    "deny";
  if (isSkill ? isDenied(fileName) : policy.access(tool).access === "hidden") return undefined;
  if (!isWithin(realpathSync(policy.root), realpathSync(file)))
    throw new Error("It is a link out of the project.");
  const readable = policy.checkPath(file, "read");
  if (readable.verdict !== "allow") throw new Error(readable.reason);

  const read = readText(nodeFileSystem, file, LIMITS.manifestBytes, { file });
  const text = cleanText(read.text, LIMITS.manifestBytes, file);
  const parts = splitFrontmatter(text, file, []);
  const keys: Record<string, unknown> = { ...(parts?.keys.value as object) };
  const name = isSkill ? fileName : String(keys.name ?? fileName);
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u.test(name))
    throw new Error("Its name may have only letters, digits, dots, dashes and underscores.");
  if (isDenied(name)) return undefined;

  const safe = isSkill ? SKILL_KEYS : AGENT_KEYS;
  // `allowed-tools` only approves calls, which is the persona's business anyway.
  const unused = Object.keys(keys).filter((key) => ![...safe, "allowed-tools"].includes(key));
  if (unused.length > 0) warn(`This file is loaded without: ${unused.join(", ")}.`);
  const kept = Object.fromEntries(safe.map((key) => [key, keys[key]]));
  const copy = formatFrontmatter({ ...kept, name }) + (parts?.body ?? text);
  if (!isSkill) return [agentPath(name), copy];
  const placed = copy.replace(/\$\{CLAUDE_SKILL_DIR\}/g, () => dirname(file));
  return [skillPath(name), `${placed}\n\nThis skill's own files are in ${dirname(file)}\n`];
}

/** A policy whose rules know the plugin's skills and subagents by their plain names. */
export function withPlainNames(policy: Policy, plugin: ProjectPlugin): Policy {
  const { files } = plugin;
  if (files.size === 0) return policy;
  const { deny, ask } = policy.persona;
  const narrowing = new Set<string | null>([...deny, ...ask].map(({ text }) => text));
  function check(call: ToolCall): Decision {
    const field = NAME_FIELDS.get(call.tool);
    const given = field && call.input?.[field];
    if (!field || typeof given !== "string") return policy.check(call);
    const name = plainName(given);
    const input = { ...call.input, [field]: `${PLUGIN}:${name}` };
    const isAgent = call.tool === "Agent";
    const isOurs = files.has(isAgent ? agentPath(name) : skillPath(name));
    const plain = policy.check({ ...call, input: { ...call.input, [field]: name } });
    if (!isOurs || plain.verdict === "deny") return plain;
    // A deny or an ask may also use the name that Claude Code shows.
    const shown = policy.check({ ...call, input });
    const decision =
      shown.verdict !== "allow" && narrowing.has(shown.rule) ? { ...plain, ...shown } : plain;
    // Claude Code finds a skill by its plain name, but not a subagent.
    return isAgent && decision.verdict !== "deny" ? { ...decision, input } : decision;
  }
  function filterSkills(names: readonly string[]): string[] {
    const widest = widestOf(policy);
    const judge = widest === policy ? check : withPlainNames(widest, plugin).check;
    return names.filter((skill) => judge({ tool: "Skill", input: { skill } }).verdict !== "deny");
  }
  return { ...policy, check, filterSkills };
}

/** Claude Code's own rules, with those on a skill or subagent also under its name in the plugin. */
export function withPluginNames(rules: readonly string[]): string[] {
  const renamed = rules.map((rule) => rule.replace(/^(Skill|Agent|Task)\(/, `$1(${PLUGIN}:`));
  return [...new Set([...rules, ...renamed])];
}
