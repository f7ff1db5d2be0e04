import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Adapter, type Persona, PersonaError } from "@personakit/core";
import { asAdapter } from "@personakit/core/internal";

/** The adapters that may run a persona, and the user's pick. */
export interface AdapterChoice {
  /** A persona's `adapter:` key picks among these by name. The first is the default. */
  readonly adapters?: readonly Adapter[] | undefined;
  /** Overrides the persona: an adapter, the name of one in `adapters`, or a package or path to load. */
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

async function resolvePackage(name: string, folder: string): Promise<string> {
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

/** The adapter that the user, or else the persona, asks for. */
export async function chooseAdapter(
  persona: Persona,
  { adapters = [], adapter }: AdapterChoice,
  cwd?: string,
): Promise<Adapter> {
  if (typeof adapter === "object") return adapter;
  const name = adapter ?? persona.adapter;
  const found = adapters.find(
    (each) => name === undefined || each.name.toLowerCase() === name.toLowerCase(),
  );
  if (found) return found;
  if (adapter !== undefined) return loadAdapter(adapter, cwd);
  const known = adapters.map((each) => each.name).join(", ") || "none";
  const wish = name === undefined ? "needs an adapter" : `asks for the adapter "${name}"`;
  const message = `${persona.name} ${wish}, and the known ones are: ${known}. Pick or load one with --adapter.`;
  throw PersonaError.of("unknown-adapter", message, { file: persona.path });
}
