import { type Launch, PersonaError } from "@personakit/core";
import { CONFIG_FILE, type ProviderConfig } from "./model-config.js";

/** Anthropic's credentials and headers, and the switches that pick another route or model. */
const FOR_ANTHROPIC =
  /^(?:ANTHROPIC_|CLAUDE_CODE_(?:OAUTH_|API_KEY_|USE_(?:BEDROCK|VERTEX|FOUNDRY|MANTLE|GATEWAY|ANTHROPIC)))/;
const ANTHROPIC_CREDENTIAL = /^(?:ANTHROPIC_(?:API_KEY|AUTH_TOKEN)|CLAUDE_CODE_OAUTH_TOKEN)$/;

/** Background work and subagents ask for these, and the provider has no model of Claude's. */
const MODEL_VARIABLES = [
  "ANTHROPIC_MODEL",
  "ANTHROPIC_SMALL_FAST_MODEL",
  "ANTHROPIC_DEFAULT_HAIKU_MODEL",
  "ANTHROPIC_DEFAULT_SONNET_MODEL",
  "ANTHROPIC_DEFAULT_OPUS_MODEL",
  "ANTHROPIC_DEFAULT_FABLE_MODEL",
  "CLAUDE_CODE_SUBAGENT_MODEL",
];

/** The environment that sends all of Claude Code's requests to one model of another provider. */
export function providerEnv(
  env: Launch["env"],
  name: string,
  provider: ProviderConfig,
  model: string,
): Launch["env"] {
  const key = keyOf(env, name, provider);
  const dropped = Object.keys(env).filter((variable) => FOR_ANTHROPIC.test(variable));
  return {
    ...env,
    ...Object.fromEntries(dropped.map((variable) => [variable, undefined])),
    ...Object.fromEntries(MODEL_VARIABLES.map((variable) => [variable, model])),
    ANTHROPIC_BASE_URL: provider.base_url,
    // Both headers are filled, since Claude Code fills an empty one from a saved login.
    ANTHROPIC_API_KEY: key,
    ANTHROPIC_AUTH_TOKEN: key,
    // Keeps Claude Code's settings files from putting Anthropic's key or address back.
    CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST: "1",
  };
}

function keyOf(env: Launch["env"], name: string, { api_key_env }: ProviderConfig): string {
  if (api_key_env === undefined) return "none";
  const place = `api_key_env of [providers.${name}] in ${CONFIG_FILE}`;
  const key = env[api_key_env]?.trim();
  if (ANTHROPIC_CREDENTIAL.test(api_key_env) || key?.startsWith("sk-ant-")) {
    const message = `${place} leads to an Anthropic credential, which is never sent to another provider. Name a variable that holds ${name}'s own key.`;
    throw PersonaError.of("invalid-config", message);
  }
  if (key) return key;
  const message = `The variable that ${place} names is not set. Set it to your key for ${name}, or pick another model with --model.`;
  throw PersonaError.of("missing-api-key", message);
}
