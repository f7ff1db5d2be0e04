import { type Guard, PersonaError, reportLimits, type ToolInfo } from "@personakit/core";
import { profileHostTool } from "@personakit/core/internal";
import type { FrameworkOptions } from "./options.js";

/** One of a framework's tools. */
export interface Candidate extends ToolInfo {
  /** Why its calls cannot be judged, if they cannot. */
  readonly unseen?: string | undefined;
  /** It may come from an MCP server that its name does not tell. */
  readonly maybeMcp?: boolean | undefined;
}

const COMMAND_KEYS = ["command", "commands", "cmd"];

/** The arguments of a Zod object or a JSON schema. With any other, each call has to show them. */
export function argumentsOf(schema: unknown): ToolInfo["inputSchema"] {
  const { shape, properties } = (schema ?? {}) as { shape?: object; properties?: object };
  if (shape) return { properties: Object.fromEntries(Object.keys(shape).map((key) => [key, {}])) };
  return properties && { properties };
}

/**
 * The names of the tools that the model may be offered.
 *
 * @throws PersonaError when offering them would lose a limit.
 */
export function chooseTools(
  guard: Guard,
  all: readonly Candidate[],
  options: FrameworkOptions,
): Set<string> {
  const offered = guard.filter(all);
  const { persona } = guard.policy;
  const problems = [
    ...offered.flatMap((tool) => whyUnseen(guard, tool, options) ?? []),
    ...offered.flatMap((tool) => whyUnnamed(guard, tool, options) ?? []),
    ...lostLimits(guard, offered, options),
  ];
  if (problems.length === 0) return new Set(offered.map(({ name }) => name));
  throw new PersonaError(
    problems.map((problem) => ({
      severity: "error",
      code: "lost-limit",
      message: `A limit of ${persona.name} would be lost. ${problem}`,
      file: persona.path,
    })),
  );
}

function whyUnseen(guard: Guard, { name, unseen }: Candidate, { unchecked }: FrameworkOptions) {
  if (!unseen) return undefined;
  const problem = `The calls of ${name} cannot be checked, as ${unseen}.`;
  if (guard.access(name).access !== "allowed")
    return `${problem} The persona allows only some of them. Leave the tool out.`;
  if (unchecked?.includes(name)) return undefined;
  return `${problem} Leave it out, or pass \`unchecked: [${JSON.stringify(name)}]\`.`;
}

/** Frameworks drop the server from an MCP tool's name, so a rule on it would match nothing. */
function whyUnnamed({ policy }: Guard, { name, maybeMcp }: Candidate, options: FrameworkOptions) {
  if (name.startsWith("mcp__") || Object.hasOwn(options.tools ?? {}, name)) return undefined;
  const { deny, ask, remove } = policy.persona;
  const rule = [...deny, ...ask, ...remove].find(
    ({ tool }) => tool.startsWith("mcp__") && (maybeMcp || tool.endsWith(`__${name}`)),
  );
  if (!rule) return undefined;
  const key = JSON.stringify(name);
  return `${rule.text} may mean ${name}, whose server is unknown. Pass \`tools: { ${key}: { as: "mcp__SERVER__${name}" } }\`, or \`as: ${key}\` if it has none.`;
}

function lostLimits(guard: Guard, offered: readonly Candidate[], options: FrameworkOptions) {
  const runsCommands = (tool: Candidate): boolean =>
    profileHostTool(tool, options.tools ?? {}).builtIn?.action === "shell" ||
    COMMAND_KEYS.some((key) => key in (tool.inputSchema?.properties ?? {}));
  const reports = reportLimits(guard.policy, {
    hasShell: !options.noSandbox && offered.some(runsCommands),
    pastText: () => ({
      status: "lost",
      reason:
        "Only the text of a command is checked, so a program that it starts is not held. Run the shell in a sandbox and pass `noSandbox: true`, or leave it out.",
    }),
    turns: {
      status: options.countsTurns ? "enforced" : "lost",
      reason:
        "Only the framework can count turns. Give it `maxTurns`, and pass `countsTurns: true`.",
    },
  });
  const byReason = new Map<string, string[]>();
  for (const { limit, status, reason } of reports)
    if (status === "lost") byReason.set(reason, [...(byReason.get(reason) ?? []), limit]);
  return [...byReason].map(([reason, limits]) => `${limits.join(", ")}: ${reason}`);
}
