import { readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { PersonaError } from "@personakit/core";
import { parse, type TomlError } from "smol-toml";
import { homeOf } from "./search/paths.js";
import type { DiscoveryOptions } from "./types.js";

type Table = Readonly<Record<string, unknown>>;

/** The user's settings. A project has no say in them. */
export interface UserConfig {
  /** `default_persona` of Personakit's config, else of mew's, else `builder`. */
  readonly defaultPersona: string;
  /** The file that sets `defaultPersona`, if one does. */
  readonly defaultPersonaFile?: string;
  /** `default_adapter`: the host for a persona that names none. */
  readonly defaultAdapter?: string | undefined;
  /** Where `personakit/config.toml` is, or would be. Absent when there is no home. */
  readonly path?: string;
  /** All of that file, unchecked, for other packages to read their own tables from. */
  readonly values: Table;
}

const absolute = (path: string | undefined) => (path && isAbsolute(path) ? path : undefined);

/**
 * Reads `personakit/config.toml` under `XDG_CONFIG_HOME` or `~/.config`.
 *
 * @throws PersonaError when a file is broken, since the fallback would have every tool.
 */
export function loadUserConfig({
  env = process.env,
}: Pick<DiscoveryOptions, "env"> = {}): UserConfig {
  const home = homeOf(env);
  const base = absolute(env.XDG_CONFIG_HOME) ?? (home && join(home, ".config"));
  const mewFolder = absolute(env.MEW_CONFIG_DIR) ?? (base && join(base, "mew"));
  const path = base && join(base, "personakit", "config.toml");
  const values = path ? readToml(path) : {};
  const own = { defaultAdapter: path && defaultOf("adapter", values, path), path, values };
  for (const file of [path, mewFolder && join(mewFolder, "config.toml")]) {
    const defaultPersona =
      file && defaultOf("persona", file === path ? values : readToml(file), file);
    if (defaultPersona) return { defaultPersona, defaultPersonaFile: file, ...own };
  }
  return { defaultPersona: "builder", ...own };
}

function defaultOf(what: "persona" | "adapter", values: Table, file: string): string | undefined {
  const name = values[`default_${what}`];
  if (typeof name === "string" && name.trim() !== "") return name.trim();
  if (name === undefined && !mentions(new RegExp(`^default.?${what}s?$`, "i"), values))
    return undefined;
  const message = `Write the default as \`default_${what} = "NAME"\`, above the first [table].`;
  throw PersonaError.of("invalid-config", message, { file });
}

/** Finds the key when it is spelt another way, or has slipped under a table's heading. */
function mentions(spelling: RegExp, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(value).some(
    ([key, inner]) => spelling.test(key) || mentions(spelling, inner),
  );
}

function readToml(file: string): Table {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
    return parse(text);
  } catch (error) {
    const { code, line, message } = error as NodeJS.ErrnoException & TomlError;
    if (code === "ENOENT" || code === "ENOTDIR") return {};
    const text = `${message.split("\n", 1)[0]}. The config must be readable TOML, saved as UTF-8.`;
    throw PersonaError.of("invalid-config", text, { file, line });
  }
}
