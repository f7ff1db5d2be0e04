import { dirname, join, resolve } from "node:path";
import { type Diagnostic, PersonaError } from "../diagnostics.js";
import { type FileSystem, nodeFileSystem, resolveLinks } from "../file-system.js";
import type { Persona } from "../persona/persona.js";
import { findProjectRoot, resolveRoot } from "../project-root.js";
import { hasCustomFormat } from "./choose-format.js";
import { loadPersona, loadPersonas } from "./load-persona.js";
import type { LoadOptions } from "./options.js";
import { splitReference } from "./reference.js";

/** What some files and folders declare. */
export interface FoundPersonas {
  /** The absolute project root. */
  readonly root: string;
  readonly personas: readonly Persona[];
  /** Every error and warning from loading, those of `personas` included. */
  readonly diagnostics: readonly Diagnostic[];
}

interface Source {
  readonly path: string;
  readonly name?: string;
  readonly skipOrdinary?: boolean;
}

type Reading = Pick<LoadOptions, "formats"> & { readonly fs: FileSystem };

const CANDIDATE =
  /(?:\.md|\/(?:wave\.ya?ml|pack\.json|opencode\.jsonc?|\.codex\/agents\/.+\.toml))$/i;
/** Skills and slash commands list tools too, but are not personas. */
const PASSED_OVER = /\/(?:node_modules|\.git|SKILL\.md|\.claude\/(?:commands|skills))$/;

/**
 * Loads every persona of these files, `FILE#NAME` picks and folders; with none, of the working
 * folder. `root` defaults to the project of the working folder. A broken file is reported.
 *
 * @throws PersonaError when a path or the root does not exist.
 */
export function loadPersonaFiles(
  paths: readonly string[],
  options: Omit<LoadOptions, "name"> = {},
): FoundPersonas {
  const { fs = nodeFileSystem, formats } = options;
  const reading = { fs, formats };
  const root = resolveRoot(options, fs);
  const sources = new Map<string, Source>();
  for (const source of (paths.length > 0 ? paths : ["."]).flatMap((path) =>
    sourcesOf(path, reading),
  )) {
    const key = `${resolve(source.path)}#${source.name ?? ""}`;
    if (!source.skipOrdinary || !sources.has(key)) sources.set(key, source);
  }
  const loaded = [...sources.values()].map((source) => load(source, root, reading));
  return {
    root,
    personas: loaded.flatMap(({ personas }) => personas),
    diagnostics: loaded.flatMap(({ diagnostics }) => diagnostics),
  };
}

function load(source: Source, project: string, reading: Reading): Omit<FoundPersonas, "root"> {
  const { path, name, skipOrdinary } = source;
  // A file from another project keeps its prompt files in that one.
  const inProject = resolve(path).startsWith(join(project, "/"));
  const root = inProject ? project : findProjectRoot(dirname(path), reading.fs);
  if (name === undefined) return loadPersonas(path, { ...reading, root, skipOrdinary });
  try {
    const persona = loadPersona(path, { ...reading, root, name });
    return { personas: [persona], diagnostics: persona.diagnostics };
  } catch (error) {
    if (!(error instanceof PersonaError)) throw error;
    return { personas: [], diagnostics: error.diagnostics };
  }
}

function sourcesOf(path: string, reading: Reading): Source[] {
  const { fs } = reading;
  const kind = kindOf(path, fs);
  if (kind === "directory") return walk(path, reading);
  if (kind) return [{ path }];
  const picked = splitReference(path);
  if (kindOf(picked.path, fs) === "file") return [picked];
  const message = "There is no such file or folder. Check the path.";
  throw PersonaError.of("file-not-found", message, { file: path });
}

/** Links to folders are not followed, so a walk neither loops nor leaves the folder. */
function walk(folder: string, reading: Reading): Source[] {
  const entries = [...reading.fs.list(resolve(folder))].sort((a, b) => (a.name < b.name ? -1 : 1));
  return entries.flatMap(({ name, kind }) => {
    const path = join(folder, name);
    if (PASSED_OVER.test(resolve(path))) return [];
    if (kind === "directory") return walk(path, reading);
    const isCandidate = CANDIDATE.test(resolve(path)) || hasCustomFormat(path, reading);
    return kind !== "other" && isCandidate ? [{ path, skipOrdinary: true }] : [];
  });
}

function kindOf(path: string, fs: FileSystem) {
  return fs.stat(resolveLinks(fs, resolve(path)))?.kind;
}
