import { relative } from "node:path";
import {
  type Diagnostic,
  type Exported,
  type ExportOptions,
  hasLimits,
  PersonaError,
  type Policy,
  parsePersona,
} from "@personakit/core";
import { isWithin, quoteWord } from "@personakit/core/internal";
import { formatFrontmatter, writeNew } from "@personakit/host-kit/internal";
import { asLaunch, type PersonaSource } from "../as-launch.js";
import { requireLimits, withoutSandbox } from "../limit-reports.js";
import { type ModelOptions, resolveModel } from "../models/resolve-model.js";
import { limitKeys, referenceTo } from "./frontmatter.js";
import { placeSubagent } from "./place.js";
import { reportSubagentLimits } from "./report-limits.js";
import { subagentTools } from "./subagent-tools.js";

/** Options of `compileSubagent`. The user's agents folder is the only one whose hooks always run. */
export interface SubagentOptions extends ExportOptions, ModelOptions {
  /** Accepts the text check alone for limits that only a sandbox holds. */
  readonly noSandbox?: boolean | undefined;
}

/** A Claude Code subagent that is not written yet. */
export interface Subagent extends Exported {
  readonly diagnostics: readonly Diagnostic[];
}

/** Keys of a Claude subagent that would run or keep something, and that are not copied. */
const UNCOPIED = ["hooks", "mcpServers", "memory"];

/** Turns a persona into a subagent file whose scoped rules go through `persona hook`. */
export function compileSubagent(source: PersonaSource, options: SubagentOptions): Subagent {
  const launch = asLaunch(source);
  const { policy } = launch;
  const { persona } = policy;
  const { name, path, isUsers } = placeSubagent(launch, options);
  const { model, provider, diagnostics } = resolveModel(launch, options);
  if (provider !== "anthropic") {
    const message = `A subagent cannot switch to ${provider}'s endpoint. Export it with --model inherit, or use persona run.`;
    throw PersonaError.of("unknown-model", message, { file: persona.path });
  }
  const tools = subagentTools(policy);
  const warn = (code: string, message: string): void => {
    diagnostics.push({ severity: "warning", code, message, file: persona.path });
  };
  const cure =
    "A subagent cannot turn on the sandbox. Use persona run, or accept this with --no-sandbox.";
  const pastText = withoutSandbox(policy, { accepted: options.noSandbox, cure }, warn);
  const limits = reportSubagentLimits(policy, tools, isUsers, pastText);
  for (const key of UNCOPIED.filter((each) => each in persona.metadata))
    warn("unsupported-setting", `\`${key}\` is not copied to the subagent.`);
  for (const key of Object.keys(persona.sandbox?.places ?? {}))
    warn("unsupported-setting", `\`sandbox.${key}\` needs the sandbox, which a subagent lacks.`);
  if (persona.maxTurns) {
    const message = `Claude Code holds \`maxTurns\` for a subagent, but not under "claude --agent ${name}". For a whole session, use persona run.`;
    warn("unsupported-setting", message);
  }
  if (persona.promptMode === "append") {
    const message =
      "`prompt_mode: append` cannot keep Claude Code's own prompt in a subagent, which gets the persona's alone. To keep it, use persona run.";
    warn("unsupported-setting", message);
  }
  const readsFiles = tools.builtIn.some((tool) => /^(?:Read|Grep|Bash)$/.test(tool));
  if (hasLimits(persona) && !isUsers && readsFiles) {
    const message =
      "A project's subagent has no hook, so only Claude Code's own questions guard credential stores and protected files. Export to your own agents folder to have them refused.";
    warn("unsupported-setting", message);
  }
  if (persona.allow.length === 0 && tools.unwatched.length > 0)
    warn("narrowed", `The hook cannot follow ${tools.unwatched.join(", ")}, so they are left out.`);

  const names = (list: readonly string[]) => (list.length > 0 ? list.join(", ") : []);
  const frontmatter = formatFrontmatter({
    name,
    // Claude Code ignores a subagent that has no description.
    description: persona.description?.trim() || `The ${persona.name} persona`,
    model,
    tools: tools.tools && names(tools.tools),
    disallowedTools: tools.disallowedTools.join(", ") || undefined,
    maxTurns: persona.maxTurns,
    token_scopes: persona.tokenScopes.length > 0 ? persona.tokenScopes : undefined,
    exported_from: sourceOf(policy, isUsers),
    ...(hasLimits(persona) && {
      // A project's file is shared, so it holds no path of this machine, and needs no hook.
      hooks: isUsers ? hooksOf([...options.command, "hook", path]) : undefined,
      ...limitKeys(persona),
    }),
  });
  const prompt = launch.systemPrompt({ tools: tools.builtIn, skills: [], model, provider });
  const text = `${frontmatter}\n${prompt}\n`;

  return {
    name,
    path,
    limits,
    diagnostics,
    usage: persona.maxTurns
      ? `Ask Claude Code for the ${name} subagent.`
      : `Use it with "claude --agent ${name}", or ask Claude Code for the ${name} subagent.`,
    async write({ force } = {}) {
      await requireLimits("The subagent", launch, limits);
      // A file that its hook cannot load would refuse every call.
      parsePersona(text, { path });
      writeNew(path, text, force);
    },
  };
}

/** Lets `persona doctor` find a stale export. A project's file is shared, so it names only a path of the project. */
function sourceOf({ persona, root }: Policy, isUsers: boolean): string | undefined {
  if (!persona.path) return undefined;
  const reference = referenceTo(persona);
  if (isUsers) return reference;
  return isWithin(root, reference) ? `./${relative(root, reference)}` : undefined;
}

function hooksOf(words: readonly string[]): object {
  const quoted = words.map(quoteWord);
  // Only status 2 blocks in every version, and a missing or crashed program ends with another.
  const hook = { type: "command", command: `${quoted.join(" ")} || exit 2`, onFailure: "block" };
  return { PreToolUse: [{ matcher: "*", hooks: [hook] }] };
}
