import { homedir } from "node:os";
import { join, resolve } from "node:path";
import {
  type Adapter,
  compileFor,
  type Diagnostic,
  type Launch,
  type Limit,
  type LimitReport,
  loadPersonas,
  nodeFileSystem,
  PersonaError,
  type Policy,
  type ReportOptions,
  reportLimits,
} from "@personakit/core";
import { realPath } from "@personakit/core/internal";
import { agentName, writeNew } from "./agent-file.js";
import { type ChosenTools, chooseTools, type ToolSyntax } from "./choose-tools.js";

type Held = Omit<LimitReport, "limit">;

/** What goes into an agent file. */
interface Agent {
  readonly name: string;
  readonly description: string;
  readonly prompt: string;
  /** Absent when the persona has no limit on tools. */
  readonly granted: ChosenTools["granted"] | undefined;
}

/** A host's own agent file. */
export interface AgentFormat extends ToolSyntax {
  /** The adapter's name. */
  readonly host: string;
  /** The user's agents folder. */
  usersFolder(home: string, env: Launch["env"]): string;
  /** A project's agents folder, whose agents come before the user's. */
  readonly projectFolder: string;
  readonly extension: string;
  readonly turns?: ReportOptions["turns"];
  /** Why the host would not hold a limit that its list of tools expresses. */
  loses?(limit: Limit): string | undefined;
  /** The file's text. */
  format(agent: Agent, launch: Launch, warn: (message: string) => void): string;
  usage(name: string): string;
}

/** Makes an adapter's `export`, for a host whose agent files hold whole tools. */
export function agentExporter(format: AgentFormat): NonNullable<Adapter["export"]> {
  return (launch, options) => {
    const { policy, env, cwd } = launch;
    const { persona } = policy;
    const name = agentName(options.name ?? persona.name);
    const folder = resolve(cwd, options.folder ?? format.usersFolder(env.HOME || homedir(), env));
    const path = join(folder, name + format.extension);
    refuseNamesakes(policy, name, path, [folder, join(policy.root, format.projectFolder)]);

    const diagnostics: Diagnostic[] = [];
    const warn = (message: string): void => {
      const code = "unsupported-setting";
      diagnostics.push({ severity: "warning", code, message, file: persona.path });
    };
    const chosen = chooseTools(policy, format);
    const limits = report(policy, chosen, format);
    if (chosen?.granted.size)
      warn("Only the host's own checks guard credential stores and protected files in an export.");
    for (const key of Object.keys(persona.sandbox?.places ?? {}))
      warn(`\`sandbox.${key}\` needs the sandbox, which an agent file lacks.`);
    const tools = [...(chosen?.granted.keys() ?? Object.keys(format.tools))];
    const agent = {
      name,
      description: persona.description?.trim() || `The ${persona.name} persona`,
      prompt: launch.systemPrompt({ tools, skills: [], model: launch.model }),
      granted: chosen?.granted,
    };
    const text = format.format(agent, launch, warn);
    return {
      ...{ name, path, limits, diagnostics },
      usage: format.usage(name),
      async write({ force } = {}) {
        await compileFor({ contract: 1, name: format.host, compile: () => ({ limits }) }, launch);
        writeNew(path, text, force);
      },
    };
  };
}

function report(policy: Policy, chosen: ChosenTools | undefined, format: AgentFormat) {
  const { leftOut = [], partial = [] } = chosen ?? {};
  const lost = (why: string): Held => ({
    status: "lost",
    reason: `${why} Use persona run --adapter ${format.host}.`,
  });

  function hold(limit: Limit): Held {
    const { kind, rule, list } = limit;
    const why = format.loses?.(limit);
    if (why) return lost(why);
    if (partial.length > 0 && kind !== "tools" && kind !== "skills")
      return lost(`An agent file holds only whole tools, and not a part of ${partial.join(", ")}.`);
    const tool = kind === "skills" ? "Skill" : rule?.tool;
    // With no allow list, no other report would name what is left out.
    const isAboutAll = list || policy.persona.allow.length === 0;
    const missing = leftOut.filter((each) => isAboutAll || each === tool);
    const reasons = [
      missing.length > 0 && `The file leaves out ${missing.join(", ")}.`,
      list?.readOnly && "MCP tools need a rule, as the file cannot say which are read-only.",
    ].filter(Boolean);
    return reasons.length > 0
      ? { status: "narrowed", reason: reasons.join(" ") }
      : { status: "enforced", reason: "By the list of tools." };
  }

  return reportLimits(policy, {
    hold,
    turns: format.turns ?? lost("An agent file of this host does not count turns."),
    pastText: () => lost("An agent file does not hold the programs that its shell starts."),
  });
}

/** Throws when the export would replace its source, or the host could use another file in its place. */
function refuseNamesakes(
  { persona }: Policy,
  name: string,
  path: string,
  folders: readonly string[],
): void {
  const fail = (message: string, file: string): never => {
    throw PersonaError.of("namesake", `${message} Give it another name with --name.`, { file });
  };
  const isTarget = (file: string) => realPath(file) === realPath(path);
  if (persona.files.some(isTarget))
    fail("The agent would replace the persona that it is made from.", path);
  const rival = folders
    .flatMap((folder) => nodeFileSystem.list(folder).map((entry) => join(folder, entry.name)))
    .filter((file) => /\.(?:md|toml)$/i.test(file) && !isTarget(file))
    .find((file) => {
      const { personas, broken } = loadPersonas(file, { name, skipOrdinary: true });
      return personas.length + broken.length > 0;
    });
  if (rival) fail(`The host may use this ${name} in place of the export.`, rival);
}
