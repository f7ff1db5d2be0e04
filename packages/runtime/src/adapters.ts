import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Adapter, type Persona, PersonaError } from "@personakit/core";
import { asAdapter } from "@personakit/core/internal";

/** Adapters that are loaded only when a persona runs on them. */
export interface HostCatalog {
  /** In lower case. */
  readonly names: readonly string[];
  /** The one for a persona that names none. It may throw a `PersonaError`. */
  defaultName(): Promise<string>;
  load(name: string): Promise<Adapter>;
}

/** The adapters that may run a persona, and the user's pick. */
export interface AdapterChoice {
  /** A persona's `adapter:` key picks among these by name. The first is the default. */
  readonly adapters?: readonly Adapter[] | undefined;
  /** More to pick from by name. Its default counts when `adapters` is empty. */
  readonly hosts?: HostCatalog | undefined;
  /** Overrides the persona: an adapter, the name of one of those, or a package or path to load. */
  readonly adapter?: Adapter | string | undefined;
}

/**
 * Imports an adapter from a path, or from a package that is installed at `cwd`. The module's default
 * export is the adapter, or a function that makes it. This runs the module, so `specifier` must come
 * from the user and never from a persona file.
 */
export async function loadAdapter(specifier: string, cwd = "."): Promise<Adapter> {
  let exported: unknown;
  try {
    const isPath =
      /^[./]/.test(specifier) ||
      (/\.[cm]?[jt]s$/.test(specifier) && existsSync(resolve(cwd, specifier)));
    const url = await (isPath
      ? resolvePath(resolve(cwd, specifier))
      : resolvePackage(specifier, cwd));
    exported = (await import(url)).default;
  } catch (error) {
    const message = `The adapter "${specifier}" does not load: ${(error as Error).message}. Install its package here, or give its path, starting with ./`;
    throw PersonaError.of("unknown-adapter", message);
  }
  return asAdapter(
    typeof exported === "function" ? await exported() : exported,
    `The default export of ${specifier}`,
  );
}

/** The URL of a package, as a module in `folder` would import it. */
export async function resolvePackage(name: string, folder: string): Promise<string> {
  const parent = pathToFileURL(join(resolve(folder), "/")).href;
  return (await import("import-meta-resolve")).resolve(name, parent);
}

/** A file, or a folder's entry point: its `exports`, its `main` or its index.js. */
async function resolvePath(path: string): Promise<string> {
  const manifest = join(path, "package.json");
  const { name, exports } = existsSync(manifest) ? JSON.parse(readFileSync(manifest, "utf8")) : {};
  // Node follows `exports` only by name, and a package may import itself by its own.
  if (name && exports) return resolvePackage(name, path);
  return pathToFileURL(createRequire(path).resolve(path)).href;
}

/** The adapter that the user names: a known one, or else a package or path. */
export async function namedAdapter(
  name: string,
  choice: AdapterChoice,
  cwd?: string,
): Promise<Adapter> {
  return (await knownAdapter(name, choice)) ?? loadAdapter(name, cwd);
}

async function knownAdapter(name: string, { adapters, hosts }: AdapterChoice) {
  const wanted = name.toLowerCase();
  const given = adapters?.find((each) => each.name.toLowerCase() === wanted);
  return given ?? (hosts?.names.includes(wanted) ? hosts.load(wanted) : undefined);
}

/** The adapter that the user, or else the persona, asks for. */
export async function chooseAdapter(
  persona: Persona,
  choice: AdapterChoice,
  cwd?: string,
): Promise<Adapter> {
  const { adapters = [], hosts, adapter } = choice;
  if (typeof adapter === "object") return adapter;
  if (adapter !== undefined) return namedAdapter(adapter, choice, cwd);
  const name = persona.adapter ?? adapters[0]?.name ?? (await hosts?.defaultName());
  const found = name !== undefined && (await knownAdapter(name, choice));
  if (found) return found;
  const known =
    [...adapters.map((each) => each.name), ...(hosts?.names ?? [])].join(", ") || "none";
  const wish = name === undefined ? "needs an adapter" : `asks for the adapter "${name}"`;
  const message = `${persona.name} ${wish}, and the known ones are: ${known}. Pick or load one with --adapter.`;
  throw PersonaError.of("unknown-adapter", message, { file: persona.path });
}
