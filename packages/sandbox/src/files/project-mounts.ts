import { readdirSync } from "node:fs";
import { join } from "node:path";
import { PersonaError } from "@personakit/core";
import { isWithin, realPath } from "@personakit/core/internal";
import type { Mount } from "../mount.js";
import type { FilePlan } from "./file-plan.js";
import type { Mark } from "./folder-index.js";
import { foldersAbove, statOf } from "./paths.js";

/** Each mount adds to every command, and many add more than their share. */
const MAX_LOCKED = 300;
const MAX_HIDDEN = 1000;
const MAX_EXTRA = 60;

/** The marks that need a mount: those that no folder above them covers already. */
export function outermost(files: FilePlan, key: "hiddenBy" | "lockedBy"): Mark[] {
  const { marks } = files;
  const isCovered = (path: string) =>
    foldersAbove(path).some((above) => marks.get(above)?.[key] || marks.get(above)?.hiddenBy);
  const found = [...marks.values()].filter(
    (mark) =>
      mark[key] &&
      mark.kind !== "link" &&
      !isWithin(mark.path, files.root) &&
      !isCovered(mark.path),
  );
  if (key === "lockedBy" || found.length <= MAX_HIDDEN) return found;
  const message = `The sandbox can hide ${MAX_HIDDEN} paths, and the persona's Read rules cover ${found.length}. Deny their folders instead.`;
  throw PersonaError.of("sandbox-too-large", message);
}

/** Whether the project is better seen through a layer than with a mount for each path that is locked. */
export function needsLayer(files: FilePlan, locked: readonly Mark[]): boolean {
  return files.rules.confinedBy !== undefined || locked.length > MAX_LOCKED;
}

/** Makes the mounts that say what a command may write. */
export class WriteMounts {
  readonly #files: FilePlan;
  readonly #changesRepository: boolean;
  readonly #isIgnored = new Map<string, boolean>();

  constructor(files: FilePlan) {
    this.#files = files;
    this.#changesRepository = files.changesRepository;
  }

  /** `layer` is the view of the project, if it needs one and could have it. */
  list(locked: readonly Mark[], layer: string | undefined): Mount[] {
    const files = this.#files;
    const { root, repository } = files;
    const isDirect = !needsLayer(files, locked);
    const writable = (path: string): Mount => ({ path, kind: "writable" });
    const readOnly = (path: string): Mount => ({ path, kind: "read-only" });
    const project = isDirect
      ? writable(root)
      : layer
        ? { ...writable(root), source: layer }
        : readOnly(root);
    const git =
      repository.commonDir && !(isDirect && isWithin(root, repository.commonDir))
        ? [repository.commonDir]
        : [];
    const direct = isDirect || locked.length > MAX_LOCKED ? [] : this.#openInProject(!layer);
    const open: Mount[] = [
      ...files.writableOutside.filter(isUnchanged).map(writable),
      project,
      ...git.map(this.#changesRepository ? writable : readOnly),
      ...direct.filter(isUnchanged).map(writable),
    ];
    const isExposed = ({ path }: Mark) =>
      locked.length <= MAX_LOCKED ||
      open.some((mount) => mount !== project && isWithin(mount.path, path));
    return [
      ...open,
      ...(layer && files.rules.confinedBy ? this.#lockedAtTop().map(readOnly) : []),
      ...locked.filter(isExposed).map(({ path }) => readOnly(path)),
    ];
  }

  /** What is written in place: whole folders that the persona may write, and dependencies. */
  #openInProject(withoutLayer: boolean): string[] {
    const { root, rules, dependencies } = this.#files;
    const granted = rules
      .writablePlaces()
      .map(({ path }) => path)
      .filter(
        (path) =>
          path !== root &&
          isWithin(root, path) &&
          statOf(path)?.isDirectory() &&
          rules.grants(path, true),
      );
    const top = withoutLayer ? topEntries(root) : [];
    const candidates = [
      ...dependencies.filter((path) => !path.endsWith("__pycache__")),
      ...top,
      join(root, "target"),
    ];
    const folders = candidates.filter((path) => statOf(path)?.isDirectory()).slice(0, MAX_EXTRA);
    const output = this.#ignoredAmong(folders.map((path) => `${path}/`)).map((path) =>
      path.slice(0, -1),
    );
    return [...granted, ...output, ...top.filter((path) => rules.grants(path))];
  }

  /** A program that rewrites `package.json` should fail there, and not go on to commit and publish it. */
  #lockedAtTop(): string[] {
    const { root, rules } = this.#files;
    const sources = topEntries(root)
      .filter((path) => statOf(path)?.isFile() && !rules.grants(path))
      .slice(0, MAX_EXTRA);
    const output = new Set(this.#ignoredAmong(sources));
    return sources.filter((path) => !output.has(path));
  }

  #ignoredAmong(paths: readonly string[]): string[] {
    const unknown = paths.filter((path) => !this.#isIgnored.has(path));
    const ignored = this.#files.repository.ignored(unknown);
    for (const path of unknown) this.#isIgnored.set(path, ignored.has(path));
    return paths.filter((path) => this.#isIgnored.get(path));
  }
}

const topEntries = (root: string): string[] => readdirSync(root).map((name) => join(root, name));

/** A link that a program has put in a folder's place would make its target writable. */
const isUnchanged = (path: string): boolean =>
  statOf(path) !== undefined && realPath(path) === path;
