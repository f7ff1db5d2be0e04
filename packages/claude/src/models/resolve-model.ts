import { type Diagnostic, type Launch, PersonaError } from "@personakit/core";
import { CONFIG_FILE, readModelConfig } from "./model-config.js";
import { hasOwnEndpoint } from "./own-endpoint.js";
import { providerEnv } from "./provider-env.js";

/** Options of `resolveModel`. */
export interface ModelOptions {
  /** The values of the user's config file, for its `[providers]` and `[models]` tables. */
  readonly config?: Readonly<Record<string, unknown>> | undefined;
}

/** The model that will answer, and how Claude Code reaches it. */
export interface ResolvedModel {
  /** As the provider names it. Absent means Claude Code's default. */
  readonly model?: string;
  readonly provider: string;
  /** The whole environment to start Claude Code with. A dropped variable is `undefined`. */
  readonly env: Launch["env"];
  readonly diagnostics: Diagnostic[];
}

const ANTHROPIC = "anthropic";
const TIERS = new Map([
  ["cheapest", "haiku"],
  ["balanced", "sonnet"],
  ["strongest", "opus"],
]);
const ALIAS = /^(?:default|best|haiku|sonnet|opus|opusplan|fable)(?:\[1m\])?$/i;
/** Anthropic's own ids, and those of Bedrock and Vertex. */
const CLAUDE_ID = /^(?:claude-|(?:[\w-]+\.)?anthropic\.claude|arn:aws[\w-]*:bedrock:)/i;

/**
 * Turns the launch's model into one that Claude Code can run.
 *
 * @throws PersonaError when it is not Claude's and the config neither routes nor replaces it.
 */
export function resolveModel(launch: Launch, { config = {} }: ModelOptions = {}): ResolvedModel {
  const { env } = launch;
  const diagnostics = unusedSettings(launch);
  const wanted = launch.model?.trim();
  if (!wanted || wanted === "inherit") return { provider: ANTHROPIC, env, diagnostics };

  const { providers, models } = readModelConfig(config);
  const name = models.get(wanted.toLowerCase()) ?? wanted;
  const [, prefix = "", id = name] = /^([^/]+)\/(.+)$/.exec(name) ?? [];
  const provider = prefix.toLowerCase();
  if (provider === ANTHROPIC || provider === "" || CLAUDE_ID.test(name)) {
    const model = claudeModel(provider === ANTHROPIC ? id : name);
    if (model) return { model, provider: ANTHROPIC, env, diagnostics };
  } else {
    const endpoint = providers.get(provider);
    if (endpoint && !id.startsWith("-"))
      return { model: id, provider, env: providerEnv(env, provider, endpoint, id), diagnostics };
  }
  // A persona's own model may be for another host. The user's choice is for their endpoint.
  const isUsers = launch.model !== launch.policy.persona.model || name !== wanted;
  if (isUsers && !name.startsWith("-") && hasOwnEndpoint(env))
    return { model: name, provider: ANTHROPIC, env, diagnostics };
  throw unknownModel(launch, wanted, name, provider);
}

/** The variables that lead to the provider, for our settings: the user's would beat the environment. */
export function routingEnv(launch: Launch, { env }: ResolvedModel): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env)
      .filter(([name, value]) => value === undefined || value !== launch.env[name])
      .map(([name, value]) => [name, value ?? ""]),
  );
}

function claudeModel(name: string): string | undefined {
  if (CLAUDE_ID.test(name)) return name;
  return ALIAS.test(name) ? name.toLowerCase() : TIERS.get(name.toLowerCase());
}

function unusedSettings({ policy: { persona } }: Launch): Diagnostic[] {
  if (persona.temperature === undefined) return [];
  const message = `Claude Code takes no temperature, so ${persona.name} runs without its temperature of ${persona.temperature}.`;
  return [{ severity: "warning", code: "unsupported-setting", message, file: persona.path }];
}

function unknownModel(launch: Launch, wanted: string, name: string, provider: string): Error {
  const { persona } = launch.policy;
  const replaced = name === wanted ? "" : `, which [models] puts in place of ${wanted}`;
  const routable = provider !== ANTHROPIC && /^[\w-]+$/.test(provider);
  const route = [
    "",
    `or, to run it through ${provider}'s Anthropic-compatible endpoint:`,
    "",
    `  [providers.${provider}]`,
    '  base_url = "https://…"',
    `  api_key_env = "${provider.toUpperCase().replaceAll("-", "_")}_API_KEY"`,
  ];
  const message = [
    `Claude Code cannot run the model ${name}${replaced}. Pick another for this run with --model sonnet, or add to ${CONFIG_FILE}:`,
    "",
    "  [models]",
    `  ${JSON.stringify(wanted)} = "sonnet"`,
    ...(routable ? route : []),
  ].join("\n");
  const file = launch.model === persona.model ? persona.path : undefined;
  return PersonaError.of("unknown-model", message, { file });
}
