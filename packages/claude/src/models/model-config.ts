import { PersonaError } from "@personakit/core";
import * as v from "valibot";

/** Where the user's config is, as messages name it. */
export const CONFIG_FILE = "~/.config/personakit/config.toml";

const URL_FORM = 'must be a URL such as "https://api.example.com/anthropic"';
const NAME_FORM = 'must be the name of a variable, such as "ACME_API_KEY", and not the key itself';
const MODEL_FORM = 'must be a model, as in "acme/large-1.5" = "sonnet", with both sides quoted';

// No message repeats a value, which may be a key that was pasted in the wrong place.
const Provider = v.strictObject(
  {
    base_url: v.pipe(v.string(URL_FORM), v.url(URL_FORM), v.regex(/^https?:\/\//i, URL_FORM)),
    api_key_env: v.optional(v.pipe(v.string(NAME_FORM), v.regex(/^[A-Z_]\w*$/i, NAME_FORM))),
  },
  "is missing or unknown: a provider is a table with base_url and api_key_env",
);

const Config = v.object({
  providers: v.optional(v.record(v.string(), Provider, "must hold [providers.NAME] tables"), {}),
  models: v.optional(
    v.record(
      v.string(),
      v.pipe(v.string(MODEL_FORM), v.trim(), v.nonEmpty(MODEL_FORM)),
      "must be a [models] table",
    ),
    {},
  ),
});

/** An Anthropic-compatible endpoint. */
export type ProviderConfig = v.InferOutput<typeof Provider>;

/** The `[providers]` and `[models]` tables, by names in lower case. */
export interface ModelConfig {
  readonly providers: ReadonlyMap<string, ProviderConfig>;
  readonly models: ReadonlyMap<string, string>;
}

/** Checks the tables of the user's config that are about models. */
export function readModelConfig(values: unknown): ModelConfig {
  const parsed = v.safeParse(Config, values);
  if (!parsed.success) {
    const [issue] = parsed.issues;
    const message = `In ${CONFIG_FILE}, ${v.getDotPath(issue)} ${issue.message}.`;
    throw PersonaError.of("invalid-config", message);
  }
  return { providers: byName(parsed.output.providers), models: byName(parsed.output.models) };
}

function byName<Value>(table: Record<string, Value>): Map<string, Value> {
  return new Map(Object.entries(table).map(([name, value]) => [name.toLowerCase(), value]));
}
