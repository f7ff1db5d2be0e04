import { type Diagnostic, PersonaError } from "../diagnostics.js";
import type { Declaration } from "./build-persona.js";
import { checkKeys } from "./check-keys.js";
import { didYouMean } from "./did-you-mean.js";
import { limitFix, looksLikeLimit } from "./limit-keys.js";
import { type ManifestKeys, manifestSchema } from "./schema.js";
import { isMapping, Located, parseYaml } from "./yaml.js";

/** A persona of a file, found but not yet looked at, so that a broken one stops no other. */
export interface Entry {
  readonly name: string;
  declare(): Declaration;
}

/** Finds the personas of a Wave manifest (YAML) or a Working Mind pack (JSON). */
export function readManifest(text: string, path: string, diagnostics: Diagnostic[]): Entry[] {
  const manifest = checkKeys(manifestSchema, parseYaml(text, path), diagnostics);
  const { personas = {}, name, description, prompt } = manifest.value;
  const isPack = /\.json$/i.test(path);
  const names = Object.keys(personas);

  if (isPack && names.length === 0 && typeof name === "string" && prompt) {
    // A pack without personas has just its default one: the pack's prompt, with every tool.
    const keys = new Located({ name, description, prompt }, path, manifest.outline);
    return [{ name, declare: () => ({ name, keys, promptIsFile: true }) }];
  }
  return names.map((name) => {
    const keys = manifest.at("personas", name);
    refuseDedentedLimit(name, keys);
    const declare = () => {
      const defaults = waveDefaults(manifest, keys);
      const isWave = !isPack || keys.at("adapter").value !== undefined;
      return { name, keys, promptIsFile: isPack, defaults: isWave ? defaults : undefined };
    };
    return { name, declare };
  });
}

/** A `permissions:` that is indented too little looks like one more persona, and leaves its own. */
function refuseDedentedLimit(name: string, keys: Located): void {
  const hasPrompt = ["prompt", "system_prompt_file", "adapter"].some((key) => keys.at(key).value);
  if (hasPrompt || !looksLikeLimit(name) || keys.at("permissions").value) return;
  const message = `\`${name}\` is indented like a persona, so it would limit nothing. ${limitFix(name)}`;
  throw PersonaError.of("misplaced-key", message, keys.place);
}

function waveDefaults(manifest: Located<ManifestKeys>, keys: Located): Declaration["defaults"] {
  const { adapters, runtime } = manifest.value;
  const { value, place } = keys.at("adapter");
  const adapter = typeof value === "string" ? value : "";
  // Going on would drop the default denies of the adapter that was meant.
  if (adapters && adapter && !Object.hasOwn(adapters, adapter)) {
    const message = `The adapter ${JSON.stringify(adapter)} is not under \`adapters\`. ${didYouMean(adapter, Object.keys(adapters))}`;
    throw PersonaError.of("unknown-adapter", message, place);
  }
  const { backend = "none", enabled = backend !== "none" } = runtime?.sandbox ?? {};
  return {
    permissions: manifest.at("adapters", adapter, "default_permissions"),
    domains: enabled ? manifest.at("runtime", "sandbox", "default_allowed_domains") : undefined,
    tierModels: adapters?.[adapter]?.tier_models,
  };
}

/** The names that a manifest which does not load would have declared. */
export function guessManifestNames(text: string): string[] {
  try {
    const personas = parseYaml(text, undefined).at("personas").value;
    return isMapping(personas) ? Object.keys(personas) : [];
  } catch {
    return namesByIndentation(text);
  }
}

function namesByIndentation(text: string): string[] {
  const names: string[] = [];
  let outer: number | undefined;
  let inner: number | undefined;
  for (const line of text.split(/\r?\n/)) {
    const key = /^["']?([^\s"':#]+)["']?:/.exec(line.trimStart())?.[1];
    if (key === undefined) continue;
    const indent = line.length - line.trimStart().length;
    if (outer === undefined || indent <= outer) {
      outer = key === "personas" ? indent : undefined;
      continue;
    }
    inner ??= indent;
    if (indent <= inner) names.push(key);
  }
  return names;
}
