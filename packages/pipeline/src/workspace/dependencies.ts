import * as fs from "node:fs";
import { basename, delimiter, dirname, join, relative } from "node:path";
import type { Borrowed } from "@personakit/core";
import { isWithin, realPath } from "@personakit/core/internal";
import { copyDetached, type Mirror } from "./links.js";
import { confineEntry, entryAt, removeFolder } from "./paths.js";
import { packagesIn, relocate, targetInCopy } from "./relocate.js";

const VENVS = [".venv", "venv", "env"];
/** By a manifest's name, where its dependencies are installed beside it. */
const INSTALLED = new Map([
  ["package.json", ["node_modules"]],
  ["composer.json", ["vendor"]],
  ["Gemfile", ["vendor/bundle"]],
  ["mix.exs", ["deps"]],
  ...["pyproject.toml", "setup.py", "requirements.txt", "Pipfile"].map(
    (name) => [name, VENVS] as const,
  ),
]);
/** The variables through which an active venv, or `npm run`, leads to the checkout's dependencies. */
const SEARCH_PATHS = ["PATH", "VIRTUAL_ENV", "NODE_PATH", "PYTHONPATH"];

/** Where a project with these files may have dependencies. */
export function dependencyFolders(files: readonly string[]): string[] {
  return files.flatMap((file) =>
    (INSTALLED.get(basename(file)) ?? []).map((name) => join(dirname(file), name)),
  );
}

/** What a workspace's dependencies are made from. */
interface Places {
  readonly root: string;
  readonly mirror: Mirror;
  /** From {@link dependencyFolders}. */
  readonly candidates: readonly string[];
  /** Where git finds the objects that the workspace borrows. */
  readonly objects: readonly string[];
  /** A folder beside the workspace's files, which is removed with them. */
  readonly scratch: string;
  /** Hears of each folder that is no part of the step's work. */
  onAdded(path: string): void;
}

type Folder = Borrowed["folders"][number];

/** The checkout's installed dependencies, as one workspace has them. */
export class Dependencies {
  /** By their paths in the workspace, those that it has no copy of. */
  readonly #lent = new Map<string, Folder>();

  constructor(private readonly places: Places) {}

  /** Makes an empty folder for each that the workspace lacks, for a sandbox to fill. */
  lend(onCopy: (reason: string) => void = () => {}): Borrowed {
    const { root, mirror, candidates, objects } = this.places;
    // A venv needs no manifest.
    const venvs = [".", relative(mirror.original, root)].flatMap((folder) =>
      VENVS.map((name) => join(folder, name)),
    );
    const installed = [...new Set([...candidates, ...venvs])].filter((name) =>
      isInstalled(join(mirror.original, name)),
    );
    const folders = installed.flatMap((name) => this.#lendOne(name) ?? []);
    const inCopy = (path: string) =>
      installed.some((name) => isWithin(join(mirror.original, name), path))
        ? join(mirror.copy, relative(mirror.original, path))
        : path;
    return {
      folders,
      readable: [mirror.original, ...objects],
      redirect: (env) =>
        Object.fromEntries(
          SEARCH_PATHS.flatMap((name) =>
            env[name] ? [[name, env[name].split(delimiter).map(inCopy).join(delimiter)]] : [],
          ),
        ),
      copy: async (reason) => {
        const left = folders.filter(({ path }) => this.#lent.delete(path));
        if (reason && left.length > 0) onCopy(reason);
        for (const { path, original, changes } of left) {
          await removeFolder(path, root);
          await copyDetached(original, path, mirror);
          applyChanges(changes, path);
        }
      },
    };
  }

  /** File tools work outside the sandbox, so they get links to read through. The result removes those. */
  linkForFileTools(): () => void {
    const { mirror } = this.places;
    const links = [...this.#lent.values()]
      .filter(({ path }) => realPath(path) === path && entryAt(path))
      .flatMap(({ path, original }) =>
        packagesIn(original).flatMap(({ name, isLink }) => {
          const [link, source] = [join(path, name), join(original, name)];
          if (entryAt(link)) return [];
          const own = isLink && targetInCopy(source, mirror);
          fs.mkdirSync(dirname(confineEntry(mirror.copy, link)), { recursive: true });
          fs.symlinkSync(own && fs.existsSync(own) ? own : source, link);
          return { path, link };
        }),
      );
    return () => {
      for (const { path, link } of links)
        if (
          this.#lent.has(path) &&
          realPath(dirname(link)) === dirname(link) &&
          entryAt(link)?.isSymbolicLink()
        )
          fs.rmSync(link);
    };
  }

  #lendOne(name: string): Folder | undefined {
    const { mirror, scratch, onAdded } = this.places;
    const path = join(mirror.copy, name);
    // A step may have removed the package, or put a link in its place.
    const owner = join(mirror.copy, dirname(name).replace(/(^|\/)vendor$/, ""));
    if (!entryAt(owner)?.isDirectory() || realPath(path) !== path) return undefined;
    const present = entryAt(path);
    if (present && !present.isDirectory()) return undefined;
    let folder = this.#lent.get(path);
    if (!folder) {
      // A folder with only a tool's `.cache` in it is no installation.
      if (present && !fs.readdirSync(path).every((each) => each.startsWith("."))) return undefined;
      const changes = fs.mkdtempSync(join(scratch, "changes-"));
      folder = { path, original: realPath(join(mirror.original, name)), changes };
      fs.chmodSync(changes, fs.statSync(folder.original).mode | 0o700);
      relocate(folder, mirror);
      this.#lent.set(path, folder);
      onAdded(path);
    }
    fs.mkdirSync(path, { recursive: true });
    return folder;
  }
}

function isInstalled(folder: string): boolean {
  return fs.existsSync(VENVS.includes(basename(folder)) ? `${folder}/pyvenv.cfg` : `${folder}/.`);
}

/** Moves an overlay's changes into a copy. A device there marks a removal. */
function applyChanges(changes: string, copy: string): void {
  for (const entry of fs.readdirSync(changes, { withFileTypes: true })) {
    const [from, to] = [join(changes, entry.name), join(copy, entry.name)];
    if (!entry.isDirectory() || !entryAt(to)?.isDirectory())
      fs.rmSync(to, { recursive: true, force: true });
    if (entry.isDirectory()) {
      fs.mkdirSync(to, { recursive: true });
      applyChanges(from, to);
    } else if (!entry.isCharacterDevice()) fs.renameSync(from, to);
  }
}
