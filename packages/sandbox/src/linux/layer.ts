import { chmodSync, type Dirent, mkdirSync, readdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { realPath } from "@personakit/core/internal";
import { foldersAbove, statOf } from "../files/paths.js";
import { USUAL_OUTPUT } from "../files/repository.js";
import type { IsolationContext } from "../isolation.js";
import type { Overlay } from "./overlay.js";

/** Test runners leave these, and nobody misses them. */
const LEFTOVERS = /\/(?:__pycache__|\.\w+_cache|\.hypothesis|\.nyc_output|node_modules)(?:\/|$)/;
/** Git ignores these too, but they are the user's own, and no build makes them. */
const LOCAL_SETTINGS = /^\.env|\.local(?:\.\w+)?$/;

interface Change {
  /** In the checkout. */
  readonly path: string;
  readonly kind: "folder" | "file" | "removed";
}

/**
 * A view of the project in which one command's writes go elsewhere. Afterwards those that it may
 * make are copied to the checkout. So a test can create `dist`, and whatever else appears is the user's.
 */
export class Layer {
  readonly overlay: Overlay;
  readonly #context: IsolationContext;
  /** The changes that have been dealt with, by the time of each. */
  readonly #done = new Map<string, number>();
  /** When each file that came from this layer arrived in the checkout. */
  readonly #arrived = new Map<string, number | undefined>();
  readonly #started = Date.now() + 1;

  constructor(overlay: Overlay, context: IsolationContext) {
    this.overlay = overlay;
    this.#context = context;
  }

  /** Carries over the changes since the last time, and reports those that are forbidden. */
  merge(): void {
    const { files, folder, report } = this.#context;
    const { rules } = files;
    this.#open(files.root, 0o500);
    if (entriesOf(this.#in("upper", files.root)).length === 0 && this.#done.size === 0) return;
    const changes = this.#changesIn(files.root);
    const spelt = ({ path, kind }: Change) =>
      kind === "folder" || (kind === "removed" && statOf(path)?.isDirectory()) ? `${path}/` : path;
    const names = changes.map(spelt);
    const ignored = files.repository.ignored(rules.confinedBy ? names : []);
    for (const [at, change] of changes.entries()) {
      const { path, kind } = change;
      const isFolder = names[at] !== path;
      const isOutput =
        ignored.has(names[at] ?? "") && !(LOCAL_SETTINGS.test(basename(path)) && statOf(path));
      const isOpen = !rules.confinedBy || isOutput || rules.grants(path, isFolder);
      const lock = LEFTOVERS.test(path.slice(files.root.length))
        ? undefined
        : (rules.lockedBy(path, isFolder) ?? this.#lockOnLink(change));
      const rule = lock ?? (isOpen ? undefined : rules.confinedBy);
      const isData = !!rules.confinedBy && !rules.grants(path, isFolder);
      if (!rule) this.#apply(change, isData);
      else if (kind === "removed") report(files.writeBlock(path, rule, " It was not removed."));
      else if (kind === "file" && !LEFTOVERS.test(path.slice(files.root.length))) {
        const kept = folder.aside.freePlace(files.nameOf(path));
        if (this.#copy(path, () => kept))
          report(files.writeBlock(path, rule, ` What one wrote is in ${kept} instead.`));
      }
    }
  }

  #lockOnLink({ path, kind }: Change): string | undefined {
    const rule = this.#context.files.aboveLocked.get(path);
    const where = kind === "file" ? this.#in("upper", path) : path;
    return rule && statOf(where)?.isSymbolicLink() ? rule : undefined;
  }

  #apply({ path, kind }: Change, mayBeData: boolean): void {
    // A link above it would lead the write elsewhere, and a file there is one that had to stay.
    const above = foldersAbove(path).find(statOf) ?? "/";
    if (!statOf(above)?.isDirectory() || realPath(above) !== above) return;
    const isFolder = statOf(path)?.isDirectory();
    if (kind === "folder" && statOf(path)) return;
    // A folder that still holds something holds a file that may not be removed.
    if (isFolder && entriesOf(path).length > 0) return;
    const clear = (): string => {
      if (!isFolder) this.#keepUsers({ path, kind }, mayBeData);
      rmSync(path, { recursive: true, force: true });
      if (kind !== "removed")
        mkdirSync(kind === "folder" ? path : dirname(path), { recursive: true });
      return path;
    };
    if (kind !== "file") clear();
    else if (!this.#copy(path, clear)) return;
    this.#arrived.set(path, statOf(path)?.ctimeMs);
  }

  #copy(path: string, target: () => string): boolean {
    return this.overlay.copy(path.slice(this.#context.files.root.length), target);
  }

  /** Sets aside what would be lost: a version that was saved meanwhile, or an ignored file that no build makes. */
  #keepUsers({ path, kind }: Change, mayBeData: boolean): void {
    const { files, folder, report } = this.#context;
    const stats = statOf(path);
    const name = files.nameOf(path);
    if (!stats || this.#arrived.get(path) === stats.ctimeMs || LEFTOVERS.test(`/${name}`)) return;
    const isOld = stats.birthtimeMs < folder.madeAt && !USUAL_OUTPUT.test(name);
    if (stats.ctimeMs <= this.#started && !(kind === "removed" && mayBeData && isOld)) return;
    const kept = folder.aside.move(path, name);
    const reason = `A program ${kind === "removed" ? "removed" : "replaced"} ${name}, which may be the user's. It is kept in ${kept}.`;
    report({
      call: { tool: "Write", input: { file_path: path } },
      decision: { verdict: "allow", rule: null, reason, hint: null },
    });
  }

  /** Removals come first and name each file, so that one forbidden file keeps only itself. */
  #changesIn(folder: string): Change[] {
    const listing = this.#list(folder);
    if (!listing) return [];
    const { written, visible } = listing;
    const isNew = (path: string, time = 0) =>
      this.#done.get(path) !== time && this.#done.set(path, time);
    const removed = (statOf(folder)?.isDirectory() ? entriesOf(folder) : [])
      .filter(({ name }) => !visible.has(name) && isNew(join(folder, name)))
      .flatMap((entry) => removalsOf(join(folder, entry.name), entry))
      .filter(({ path }) => this.#hasSeen(path));
    const changed = written.flatMap((entry): Change[] => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) {
        const existing = statOf(path);
        if (existing?.isDirectory() || !isNew(path, -(statOf(this.#in("upper", path))?.ino ?? 0)))
          return this.#changesIn(path);
        const replaced = existing ? removalsOf(path, existing) : [];
        return [...replaced, { path, kind: "folder" }, ...this.#changesIn(path)];
      }
      if (entry.isFile()) this.#open(path, 0o400);
      const isFile = entry.isFile() || entry.isSymbolicLink();
      if (!isFile || !isNew(path, statOf(this.#in("upper", path))?.ctimeMs)) return [];
      const replaced = statOf(path);
      return [
        ...(replaced?.isDirectory() ? removalsOf(path, replaced) : []),
        { path, kind: "file" },
      ];
    });
    return [...removed, ...changed];
  }

  /** Undefined if a program that still runs has removed the folder meanwhile. */
  #list(folder: string): { written: Dirent[]; visible: Set<string> } | undefined {
    try {
      this.#open(folder, 0o500);
      const written = entriesOf(this.#in("upper", folder));
      return { written, visible: new Set(readdirSync(this.#in("merged", folder))) };
    } catch (error) {
      if (/^(?:ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? ""))
        return undefined;
      throw error;
    }
  }

  /** A program may have taken away the rights that reading needs. */
  #open(path: string, rights: number): void {
    const stats = statOf(this.#in("upper", path));
    if (stats && !stats.isSymbolicLink() && (stats.mode & rights) !== rights)
      chmodSync(this.#in("merged", path), stats.mode | rights);
  }

  /** A folder that the layer made does not show what others have put there since, which is no removal. */
  #hasSeen(path: string): boolean {
    const stats = statOf(path);
    return (
      !!stats &&
      ((stats.isDirectory() ? stats.birthtimeMs : stats.ctimeMs) <= this.#started ||
        (stats.isDirectory()
          ? this.#arrived.has(path)
          : this.#arrived.get(path) === stats.ctimeMs) ||
        !!statOf(this.#in("upper", path))?.isCharacterDevice())
    );
  }

  #in(part: "upper" | "merged", path: string): string {
    return this.overlay.view(part) + path.slice(this.#context.files.root.length);
  }
}

function removalsOf(path: string, entry: Pick<Dirent, "isDirectory">): Change[] {
  const inside = entry.isDirectory()
    ? entriesOf(path).flatMap((each) => removalsOf(join(path, each.name), each))
    : [];
  return [...inside, { path, kind: "removed" }];
}

function entriesOf(folder: string): Dirent[] {
  return readdirSync(folder, { withFileTypes: true });
}
