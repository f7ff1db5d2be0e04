import { PersonaError } from "../diagnostics.js";
import { didYouMean } from "../suggest.js";
import type { Declaration } from "./build-persona.js";
import { checkKeys } from "./check-keys.js";
import type { Format, FormatFile } from "./format.js";
import { limitFix, looksLikeLimit } from "./limit-keys.js";
import { type ManifestKeys, manifestSchema } from "./schema.js";
import { parseWithStars } from "./sloppy-yaml.js";
import { isMapping, type Located, parseYaml } from "./yaml.js";

/** Wave's `wave.yaml`: any `.yaml` or `.yml` file. */
export const waveManifest: Format = {
  name: "wave-manifest",
  manifest: true,
  matches: (path) => /\.ya?ml$/i.test(path),
  read: (text, file) => readManifest(text, file, false),
  guessNames,
};

/** Working Mind's `pack.json`: any `.json` file. */
export const workingMindPack: Format = {
  name: "working-mind-pack",
  manifest: true,
  matches: (path) => /\.json$/i.test(path),
  read: (text, file) => readManifest(text, file, true),
  guessNames,
};

function readManifest(text: string, file: FormatFile, isPack: boolean): Declaration[] {
  const document = parseWithStars(text, file.path, 1, file.diagnostics);
  const manifest = checkKeys(manifestSchema, document, file.diagnostics);
  const { personas = {}, name, description, prompt } = manifest.value;
  const names = Object.keys(personas);

  if (isPack && names.length === 0 && typeof name === "string" && prompt) {
    // A pack without personas has just its default one: the pack's prompt, with every tool.
    return [
      { name, keys: { name, description, prompt }, outline: manifest.outline, promptIsFile: true },
    ];
  }
  return names.map((name) => {
    const keys = manifest.at("personas", name);
    refuseDedentedLimit(name, keys);
    const defaults = () => {
      const given = waveDefaults(manifest, keys);
      return !isPack || keys.at("adapter").value !== undefined ? given : undefined;
    };
    return { name, keys: keys.value, outline: keys.outline, promptIsFile: isPack, defaults };
  });
}

/** A `permissions:` that is indented too little would be read as another persona. */
function refuseDedentedLimit(name: string, keys: Located): void {
  const hasPrompt = ["prompt", "system_prompt_file", "adapter"].some((key) => keys.at(key).value);
  if (hasPrompt || !looksLikeLimit(name) || keys.at("permissions").value) return;
  const message = `\`${name}\` is indented like a persona, so it would limit nothing. ${limitFix(name)}`;
  throw PersonaError.of("misplaced-key", message, keys.place);
}

function waveDefaults(manifest: Located<ManifestKeys>, keys: Located) {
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

function guessNames(text: string): string[] {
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
