import { basename, extname, join, resolve } from "node:path";
import { type Diagnostic, nodeFileSystem, PersonaError } from "@personakit/core";
import {
  didYouMean,
  isMapping,
  type Located,
  parseWithStars,
  resolveRoot,
  splitReference,
} from "@personakit/core/internal";
import type { Pipeline } from "../model/pipeline.js";
import { readProjectFile, readSource } from "./project-file.js";
import { readPipeline } from "./read-pipeline.js";

/** Where to look for pipelines. */
export interface FindOptions {
  /** Defaults to the working directory. */
  readonly cwd?: string | undefined;
  /** The project root. Defaults to the nearest git repository, else `cwd`. */
  readonly root?: string | undefined;
}

/** The pipelines that load, and what is wrong with the rest. */
export interface PipelineList {
  readonly pipelines: readonly Pipeline[];
  readonly diagnostics: readonly Diagnostic[];
}

/** A pipeline that is not read yet, so that a broken one holds its name and stops no other. */
interface Entry {
  readonly name: string;
  readonly path: string;
  read(): Located;
}

const FOLDERS = [".agents/pipelines", ".wave/pipelines"];
const YAML = /\.ya?ml$/i;

/** Lists the manifest's `pipelines:`, then `.agents/pipelines` and `.wave/pipelines`. */
export function listPipelines(options: FindOptions = {}): PipelineList {
  const root = resolveRoot(options);
  const diagnostics: Diagnostic[] = [];
  const attempt = <Value>(work: () => Value): Value[] => {
    try {
      return [work()];
    } catch (error) {
      if (!(error instanceof PersonaError)) throw error;
      for (const each of error.diagnostics) diagnostics.push(each);
      return [];
    }
  };
  const [manifest] = attempt(() => readManifest(root));
  const winners = new Map<string, Entry>();
  for (const entry of [...attempt(() => entriesIn(manifest)).flat(), ...filesIn(root)]) {
    const winner = winners.get(entry.name);
    if (winner) {
      const message = `The pipeline "${entry.name}" in ${winner.path} hides this one. Rename one.`;
      diagnostics.push({ severity: "warning", code: "shadowed", message, file: entry.path });
    } else winners.set(entry.name, entry);
  }
  const pipelines = [...winners.values()]
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => attempt(() => open(entry, root, manifest)));
  return { pipelines, diagnostics };
}

/**
 * Loads one pipeline by name, path or `wave.yaml#NAME`.
 *
 * @throws PersonaError when the name is unknown, or the pipeline or the manifest is broken.
 */
export function findPipeline(nameOrPath: string, options: FindOptions = {}): Pipeline {
  const root = resolveRoot(options);
  const manifest = readManifest(root);
  const { path: file, name } = splitReference(nameOrPath);
  if (!YAML.test(file) && !file.includes("/")) {
    return open(pick([...entriesIn(manifest), ...filesIn(root)], file), root, manifest);
  }
  const path = resolve(options.cwd ?? ".", file);
  const document = parseWithStars(readSource(path), path);
  if (name === undefined && document.at("pipelines").value === undefined) {
    return open({ name: stemOf(path), path, read: () => document }, root, manifest);
  }
  return open(pick(entriesIn(document), name), root, document);
}

function pick(entries: readonly Entry[], name: string | undefined): Entry {
  const only = name === undefined && entries.length === 1 ? entries[0] : undefined;
  const entry = only ?? entries.find((each) => each.name === name);
  if (entry) return entry;
  const names = entries.map((each) => each.name);
  const problem = name ? `There is no pipeline ${JSON.stringify(name)}.` : "Write FILE#NAME.";
  const fix =
    names.length > 0
      ? didYouMean(name, names)
      : `Put one in ${FOLDERS[0]}, or under \`pipelines:\` in wave.yaml.`;
  throw PersonaError.of("unknown-pipeline", `${problem} ${fix}`);
}

function open({ name, path, read }: Entry, root: string, manifest?: Located): Pipeline {
  const written = manifest?.at("project").value;
  const scalars = Object.entries(isMapping(written) ? written : {}).flatMap(([key, value]) =>
    typeof value === "object" ? [] : [[key, String(value)] as const],
  );
  return readPipeline(
    read(),
    { name, path, root, project: Object.fromEntries(scalars) },
    manifest?.at("project"),
  );
}

function stemOf(path: string): string {
  return basename(path, extname(path));
}

function namesIn(folder: string): string[] {
  const entries = nodeFileSystem.list(folder);
  return entries.map(({ name }) => name).sort();
}

function readInside(root: string, path: string): Located {
  return parseWithStars(readProjectFile(root, path, { file: path }), path);
}

function readManifest(root: string): Located | undefined {
  const name = namesIn(root).find((each) => /^wave\.ya?ml$/i.test(each));
  return name === undefined ? undefined : readInside(root, join(root, name));
}

function entriesIn(manifest: Located | undefined): Entry[] {
  const node = manifest?.at("pipelines");
  if (!node?.value) return [];
  if (!isMapping(node.value)) {
    const message = "`pipelines` must be a block with each pipeline under its name.";
    throw PersonaError.of("invalid-value", message, node.place);
  }
  const path = node.file ?? "";
  return Object.keys(node.value).map((name) => ({ name, path, read: () => node.at(name) }));
}

function filesIn(root: string): Entry[] {
  return FOLDERS.flatMap((folder) =>
    namesIn(join(root, folder))
      .filter((name) => YAML.test(name) && !name.startsWith("."))
      .map((name) => join(root, folder, name))
      .map((path) => ({ name: stemOf(path), path, read: () => readInside(root, path) })),
  );
}
